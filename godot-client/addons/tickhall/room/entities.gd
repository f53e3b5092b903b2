extends RefCounted
## Which node of the server's scene stands for which entity.

## An id is about to be looked up, so a node that waits to become an entity must do so now.
signal looking_up

const _META := &"_tickhall_entity_id"

var _nodes: Dictionary[int, Node] = {}


func bind(id: int, node: Node) -> void:
	_nodes[id] = node
	node.set_meta(_META, id)


func unbind(id: int) -> void:
	var node := node_of(id)
	if node != null:
		node.remove_meta(_META)
	_nodes.erase(id)


func node_of(id: int) -> Node:
	return _nodes[id] if is_instance_valid(_nodes.get(id)) else null


## Returns the id of the entity that [param node] is or belongs to, or zero.
func id_of(node: Node) -> int:
	looking_up.emit()
	while node != null and not is_bound(node):
		node = node.get_parent()
	return 0 if node == null else bound_id(node)


## Returns the id of the entity that [param node] itself is, or zero. A duplicate has its original's metadata.
func bound_id(node: Node) -> int:
	var id: int = node.get_meta(_META, 0)
	return id if node_of(id) == node else 0


func is_bound(node: Node) -> bool:
	return bound_id(node) != 0
