extends Node2D
## The game, on Godot's own multiplayer API. Only the first lines of [method _ready] are Tickhall's.

const PLAYER := preload("res://player.tscn")
const Hud := preload("res://hud.gd")
const Player := preload("res://player.gd")

var _peer: TickhallPeer

@onready var _spawner: MultiplayerSpawner = $Spawner
@onready var _hud: Hud = $Hud


func _ready() -> void:
	# This enters an open room. If there is none, it makes one and hosts it.
	var joined := await Tickhall.join("relay")
	if not joined.ok:
		_hud.tell(joined.message)
		return
	_peer = Tickhall.multiplayer_peer()
	_spawner.spawn_function = _make_player
	multiplayer.multiplayer_peer = _peer
	multiplayer.server_disconnected.connect(func() -> void: _hud.tell(_peer.end_reason.message))
	if multiplayer.is_server():
		_hud.hint += " You are the host."
		multiplayer.peer_connected.connect(_spawner.spawn)
		multiplayer.peer_disconnected.connect(func(id: int) -> void: $Players.get_node(str(id)).queue_free())
		_spawner.spawn(1)


func _make_player(id: int) -> Node:
	var player: Player = PLAYER.instantiate()
	player.set_up(id, str(_peer.identity(id).get("name", "")))
	return player
