## Keeps a room's script from running in a game that still has it, as one started from the editor does.


## Takes the game's script off [param room] as it enters the tree. Until then the exporter needs it.
static func silence(room: Node, plain: Script) -> void:
	if room.get_script() == plain:
		return
	# A script cannot be replaced while it runs, so a signal does it. A parent's comes before the room's _enter_tree.
	var first := room if room.is_inside_tree() or room.get_parent().is_inside_tree() else room.get_parent()
	var id := room.get_instance_id()
	first.tree_entered.connect(func() -> void: _replace_script(id, plain), CONNECT_ONE_SHOT)


static func _replace_script(id: int, plain: Script) -> void:
	var room: Node = instance_from_id(id)
	if room == null or room.get_script() == plain:
		return
	for connection: Dictionary in room.get_incoming_connections():
		var source: Signal = connection.signal
		var target: Callable = connection.callable
		if connection.flags & CONNECT_PERSIST:
			source.disconnect(target)
	room.set_script(plain)
