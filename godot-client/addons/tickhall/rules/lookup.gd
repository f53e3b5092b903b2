@tool
## How the rules' nodes find each other.

const Nodes := preload("../export/nodes.gd")


static func client(node: Node) -> TickhallClient:
	return node.get_tree().get_first_node_in_group(TickhallClient.GROUP)


## Returns the nodes of a script class, such as "TickhallSpawner", in the level that holds [param node].
static func in_level(node: Node, script_class: String) -> Array[Node]:
	return Nodes.all(TickhallLevel._root_above(node)).filter(Nodes.is_a.bind(script_class))
