@tool
## How the add-on's nodes find the client and each other.

const _Nodes := preload("export/nodes.gd")

const CLIENT_GROUP := &"tickhall_client"
## A node in it keeps every TickhallWorld from joining, until the player has chosen a character.
const SELECTING_GROUP := &"tickhall_selecting"
const NO_CLIENT := "Enable the Tickhall plugin in Project Settings > Plugins."


## Returns the autoload, or null while the plugin is off.
static func client(node: Node) -> TickhallClient:
	return node.get_tree().get_first_node_in_group(CLIENT_GROUP)


## Like [method client], for a node that cannot work without one.
static func needed_client(node: Node) -> TickhallClient:
	var found := client(node)
	if found == null:
		push_error("%s found no client. %s" % [node.name, NO_CLIENT])
	return found


## Returns the nodes of a script class, such as "TickhallSpawner", in the level that holds [param node].
static func in_level(node: Node, script_class: String) -> Array[Node]:
	return _Nodes.all(TickhallLevel._root_above(node)).filter(_Nodes.is_a.bind(script_class))
