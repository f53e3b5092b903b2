extends SceneTree
## A server in the tutorial's style: it believes each report, and sends each room's whole world to
## all in it, as one Dictionary that is encoded once a tick. It polls its sockets only once a tick,
## which is the cheapest that it can be.
##
##     godot --headless --script tutorial_server.gd -- PLAYERS_IN_A_ROOM

const TICK_USEC := 50_000
## How long it looks out for more players after one came. Godot's listener queues only 8.
const DOOR_USEC := 3000


class Room:
	var peers: Dictionary[int, WebSocketPeer] = {}
	var stamps: Dictionary[int, int] = {}
	var world: Dictionary = {}


var _listener := TCPServer.new()
var _greeting: Array[WebSocketPeer] = []
var _rooms: Array[Room] = []
var _capacity := OS.get_cmdline_user_args()[0].to_int()
var _last_id := 0
var _next_tick := 0


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 1
	if _listener.listen(0, "127.0.0.1") != OK:
		quit(1)
	print("listening url=ws://127.0.0.1:%d" % _listener.get_local_port())


func _process(_delta: float) -> bool:
	for room in _rooms:
		_receive(room)
		_send_world(room)
	_next_tick = maxi(_next_tick + TICK_USEC, Time.get_ticks_usec())
	_admit()
	OS.delay_usec(maxi(0, _next_tick - Time.get_ticks_usec()))
	return false


func _admit() -> void:
	var latest := Time.get_ticks_usec() + TICK_USEC
	var until := 0
	while true:
		while _listener.is_connection_available():
			var peer := WebSocketPeer.new()
			peer.outbound_buffer_size = 1 << 20
			if peer.accept_stream(_listener.take_connection()) == OK:
				_greeting.append(peer)
			until = mini(latest, Time.get_ticks_usec() + DOOR_USEC)
		_greeting.assign(_greeting.filter(_is_still_greeting))
		if Time.get_ticks_usec() >= until:
			return
		OS.delay_usec(100)


func _is_still_greeting(peer: WebSocketPeer) -> bool:
	peer.poll()
	if peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		if _last_id % _capacity == 0:
			_rooms.append(Room.new())
		_last_id += 1
		_rooms[-1].peers[_last_id] = peer
		_rooms[-1].stamps[_last_id] = 0
	return peer.get_ready_state() == WebSocketPeer.STATE_CONNECTING


func _receive(room: Room) -> void:
	for id: int in room.peers.keys():
		var peer := room.peers[id]
		peer.poll()
		for _packet in peer.get_available_packet_count():
			var state: Dictionary = peer.get_var()
			var stamp: int = state["T"]
			if stamp > room.stamps[id]:
				state.erase("T")
				room.stamps[id] = stamp
				room.world[id] = state
		if peer.get_ready_state() == WebSocketPeer.STATE_CLOSED:
			room.peers.erase(id)
			room.stamps.erase(id)
			room.world.erase(id)


func _send_world(room: Room) -> void:
	room.world["T"] = Time.get_ticks_msec()
	var packet := var_to_bytes(room.world)
	for peer: WebSocketPeer in room.peers.values():
		if peer.get_ready_state() == WebSocketPeer.STATE_OPEN and peer.put_packet(packet) != OK:
			peer.close()
