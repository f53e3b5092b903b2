extends Control
## The Host and Join buttons. This is all that a player's game needs of Tickhall.

const Arena := preload("arena.gd")

var _arena: Arena
var _peer: TickhallPeer

@onready var _choices: Control = %Choices
@onready var _code: LineEdit = %Code
@onready var _status: Label = %Status


func _ready() -> void:
	multiplayer.server_disconnected.connect(_on_server_disconnected)


func host() -> void:
	await _enter("relay", {"create": true, "private": true, "capacity": 8})


func join_friend() -> void:
	if _code.text.strip_edges().is_empty():
		_status.text = "Type the code that your friend's window shows."
	else:
		await _enter("relay", {"code": _code.text})


func join_dedicated() -> void:
	await _enter("arena", {})


func _enter(level: String, options: Dictionary) -> void:
	_choices.hide()
	_status.text = "Joining..."
	var result := TickhallResult.success()
	if not Tickhall.account.is_logged_in:
		result = await Tickhall.login_as_guest()
	if result.ok:
		result = await Tickhall.join(level, options)
	if not result.ok:
		_show_choices(result.message)
		return
	_peer = Tickhall.multiplayer_peer()
	multiplayer.multiplayer_peer = _peer
	_arena = preload("arena.tscn").instantiate()
	get_tree().root.add_child(_arena)
	_status.text = "Arrow keys move, Space cheers. "
	_status.text += "Your coins are saved." if _peer.has_dedicated_host else "Room code: %s" % Tickhall.room.code


func _on_server_disconnected() -> void:
	_arena.queue_free()
	_show_choices("The game ended: %s" % _peer.end_reason.message)


func _show_choices(why: String) -> void:
	_status.text = why
	_choices.show()
