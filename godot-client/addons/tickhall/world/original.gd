extends RefCounted
## The local player's node, as the model of the other players. Make it before the node is ready, if you can.

const _Blueprint := preload("blueprint.gd")

var _id: int
var _blueprint: _Blueprint


func _init(player: Node) -> void:
	_id = player.get_instance_id()
	# What code has done to a player's look may be this player's own choice, such as a colour.
	var is_as_saved: bool = player.scene_file_path.is_empty() or (player.owner != null and not player.is_node_ready())
	_blueprint = _Blueprint.new(player, is_as_saved)
	var look: TickhallLook = give_look(player)
	look._watch()
	# What a script that knows of copies did in _ready may be meant for the original alone.
	if not is_as_saved and not (player.is_node_ready() and look._survey.tells_apart):
		var fresh: Node = _blueprint.build()
		look._capture.compare_with(fresh)
		fresh.free()


## Returns a player's look, which it adds if there is none.
static func give_look(player: Node) -> TickhallLook:
	for child: Node in player.get_children(true):
		if child is TickhallLook:
			return child
	var look: TickhallLook = TickhallLook.new()
	# Internal, so that a script that goes through its children meets only its own.
	player.add_child(look, false, Node.INTERNAL_MODE_BACK)
	return look


func is_of(player: Node) -> bool:
	return player.get_instance_id() == _id


func copy() -> Node:
	return _blueprint.build()
