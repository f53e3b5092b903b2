extends RefCounted
## Gives each player a node in the server's scene, and keeps it where the player is.

const _Runtime := preload("runtime.gd")

var _runtime: _Runtime


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.player_joining.connect(_add)
	runtime.player_left.connect(_remove)
	runtime.link.serve("place", _place)


func _add(player: TickhallPlayer, position: Variant) -> void:
	player.body = Node2D.new() as Node if position is Vector2 else Node3D.new() as Node
	player.body.set_meta(TickhallPlayer._META, player)
	_runtime.entities.bind(player._id, player.body)
	_runtime.level.add_child(player.body)
	_place(player._id, position)


func _remove(player: TickhallPlayer) -> void:
	_runtime.entities.unbind(player._id)
	if is_instance_valid(player.body):
		player.body.queue_free()
	player.body = null


func _place(id: int, position: Variant) -> void:
	var body := _runtime.entities.node_of(id)
	if body != null:
		body.set(&"global_position", position)
