extends RefCounted
## The connections to the game server that started this process.

const _LONGEST_LINE := 8192

## Carries the room's turns. Nothing but the greeting is sent on it from here.
var bridge := StreamPeerTCP.new()

var _control := StreamPeerTCP.new()
var _sending := Mutex.new()
var _listener := Thread.new()


static func exit() -> void:
	OS.kill(OS.get_process_id())


## The port and the token come through the standard input, which no other process can read.
func attach() -> void:
	var words := OS.read_string_from_stdin(_LONGEST_LINE).strip_edges().split(" ")
	if words.size() != 2:
		printerr("Only a Tickhall server can run this script. Start one with: tickhall serve")
		exit()
	_listener.start(_listen)
	EngineDebugger.send_message("tickhall:debugger", [words[1]])
	_dial(_control, "tickhall:control", words[0].to_int(), words[1])
	_dial(bridge, "tickhall:bridge", words[0].to_int(), words[1])


## Any thread may call this.
func send(name: String, data: Array) -> void:
	_sending.lock()
	_put(_control, name, data)
	_sending.unlock()


## Sleeps until the server sends an action and a path.
func next_order() -> Dictionary:
	var message: Variant = _control.get_var()
	if message is not Array:
		exit()
	return {"action": message[0], "path": message[2][0]}


func _dial(peer: StreamPeerTCP, role: String, port: int, token: String) -> void:
	peer.connect_to_host("127.0.0.1", port)
	while peer.poll() == OK and peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_usec(200)
	if peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		exit()
	peer.set_no_delay(true)
	_put(peer, role, [token])


# A message has the shape of the debugger's, so the server reads both in one way.
static func _put(peer: StreamPeerTCP, name: String, data: Array) -> void:
	peer.put_var([name, 0, data])


# Runs in a thread, so the process ends with the server even while a script is in an endless loop.
# Each line is the path of a saved file, and asks whether this process has loaded it.
func _listen() -> void:
	while true:
		var path := OS.read_string_from_stdin(_LONGEST_LINE).strip_edges()
		if path == "":
			exit()
		send("answer", [ResourceLoader.has_cached(path)])
