extends RefCounted
## Which node of the server's scene stands for which entity.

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
	while node != null and not node.has_meta(_META):
		node = node.get_parent()
	return 0 if node == null else node.get_meta(_META)
