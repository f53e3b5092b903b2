@tool
## The login screen and the chat box need the controls of their scenes, which Create New Node does not bring.


static func warnings(node: Node, control: NodePath, scene: String) -> PackedStringArray:
	if node.has_node(control):
		return []
	return ["It has no controls. Delete it, and drag res://addons/tickhall/ui/%s into the scene." % scene]


## Returns whether the node should get to work, and in a game names what keeps it from that.
static func can_run(node: Node, problems: PackedStringArray) -> bool:
	if Engine.is_editor_hint():
		return false
	for problem in problems:
		push_error("%s: %s" % [node.name, problem])
	return problems.is_empty()
