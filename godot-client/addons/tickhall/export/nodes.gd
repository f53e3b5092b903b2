@tool
## What the exporter, the fingerprint and the game all ask of a node.
##
## Scripts in this folder name no class_name and preload by relative path,
## because "tickhall levels export" runs them in projects that have no add-on.

const _Secrets := preload("secrets.gd")

const ID_META := &"tickhall_id"
## These belong to the game's own screen, and tell a server nothing.
const _CLIENT_CLASSES: PackedStringArray = [
	"TickhallWorld", "TickhallClient", "TickhallHost", "TickhallLogin", "TickhallOverlay", "TickhallChat", "TickhallCaster", "TickhallLook",
	"TickhallHitbox", "TickhallCharacterSelect",
	"TickhallLeaderboardPanel", "TickhallLobby",
]


## Returns [param root] and everything below it, parents first.
static func all(root: Node) -> Array[Node]:
	var found: Array[Node] = [root]
	found.append_array(root.find_children("*", "", true, false))
	return found


static func id_of(node: Node, root: Node) -> String:
	return str(node.get_meta(ID_META)) if node.has_meta(ID_META) else path_of(node, root)


static func path_of(node: Node, root: Node) -> String:
	var parts := PackedStringArray()
	while node != null and node != root:
		parts.append(_stable_name(node))
		node = node.get_parent()
	parts.reverse()
	return "." if parts.is_empty() else "/".join(parts)


## Returns the class_names of the object's scripts, then its engine classes.
static func classes_of(object: Object) -> PackedStringArray:
	var classes := PackedStringArray()
	var script: Script = object.get_script()
	while script != null:
		if script.get_global_name() != &"":
			classes.append(script.get_global_name())
		script = script.get_base_script()
	var engine_class := object.get_class()
	while engine_class not in ["", "Object", "Node", "CanvasItem"]:
		classes.append(engine_class)
		engine_class = ClassDB.get_parent_class(engine_class)
	return classes


## Reports whether the node's script has a class_name that begins with [param prefix], or extends one.
static func is_a(node: Node, prefix: String) -> bool:
	if node.get_script() == null:
		return false
	for own in classes_of(node):
		if own.begins_with(prefix):
			return true
	return false


static func settings_node(root: Node) -> Node:
	for node: Node in [root] + root.get_children():
		if is_a(node, "TickhallLevel"):
			return node
	return null


static func dimensions_of(root: Node) -> int:
	if root is Node2D or root is Node3D:
		return 2 if root is Node2D else 3
	var lead_of_3d := 0
	for node in all(root):
		lead_of_3d += int(node is Node3D) - int(node is Node2D)
	return 3 if lead_of_3d > 0 else 2


## Reports whether game code on the server gets to read [param node].
static func is_marked(node: Node) -> bool:
	if is_a(node, "Tickhall"):
		for client_class in _CLIENT_CLASSES:
			if is_a(node, client_class):
				return false
		return true
	# A character's hit boxes and muzzles are not places in the level.
	var above := node.get_parent()
	while above != null:
		if is_free_body(above):
			return false
		above = above.get_parent()
	if not public_names(node.get_groups()).is_empty() or not public_names(node.get_meta_list()).is_empty():
		return true
	if node is Marker2D or node is Marker3D or node is Area2D or node is Area3D or node is Path2D or node is Path3D:
		return true
	return (node is Node2D or node is Node3D) and not is_free_body(node) and not exported_names(node).is_empty()


## Reports whether [param node] is a body that physics or its script moves.
static func is_free_body(node: Node) -> bool:
	return (node is PhysicsBody2D and node is not StaticBody2D) or (node is PhysicsBody3D and node is not StaticBody3D)


## Sorts groups or metadata, without the engine's own, which begin with an underscore.
static func public_names(names: Array[StringName]) -> PackedStringArray:
	var kept := PackedStringArray()
	for each in names:
		if not each.begins_with("_"):
			kept.append(each)
	kept.sort()
	return kept


## Leaves out those of secret scripts, which a game's export does not have.
static func exported_names(object: Object) -> PackedStringArray:
	var names := PackedStringArray()
	var own: Script = object.get_script()
	var script := _Secrets.public_base(own)
	if script == null:
		return names
	const EXPORTED := PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_STORAGE
	for property in script.get_script_property_list():
		var usage: int = property.usage
		if usage & EXPORTED == EXPORTED:
			names.append(str(property.name))
	names.sort()
	return names


## Outside the tree, a global_transform that was once read stays stale.
static func transform_2d(node: CanvasItem) -> Transform2D:
	var parent := node.get_parent() as CanvasItem
	return node.get_transform() if parent == null or node.top_level else transform_2d(parent) * node.get_transform()


## Node3D.global_transform works only inside the tree.
static func transform_3d(node: Node3D) -> Transform3D:
	var parent := node.get_parent() as Node3D
	return node.transform if parent == null or node.top_level else transform_3d(parent) * node.transform


# The engine numbers scene tiles in the order that it makes them, so they go by their place.
static func _stable_name(node: Node) -> String:
	var parent := node.get_parent()
	if node.owner != null or node.scene_file_path == "" or not (parent is TileMapLayer or parent is TileMap):
		return node.name
	var place := (node as CanvasItem).get_transform().origin if node is CanvasItem else Vector2.ZERO
	return "%s@%d,%d" % [node.scene_file_path.get_file().get_basename(), roundi(place.x), roundi(place.y)]
