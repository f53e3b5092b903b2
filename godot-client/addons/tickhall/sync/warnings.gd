@tool
## What can be wrong with a TickhallSync. The editor shows it, and the server logs it.

const _Listed := preload("listed.gd")
const _Nodes := preload("../export/nodes.gd")

const _MAX_NAME := 64


static func of_place(sync: Node) -> PackedStringArray:
	var parent := sync.get_parent()
	var script: Script = sync.get_script()
	if script.get_global_name() != &"TickhallSync":
		return ["A TickhallSync cannot be extended. Move this script to its parent."]
	if not (parent is Node2D or parent is Node3D):
		return ["Its parent has no position. Put it right under a Node2D or a Node3D, such as the root of an enemy's scene."]
	var siblings := parent.get_children().filter(func(child: Node) -> bool: return child.get_script() != null)
	if siblings.any(func(child: Node) -> bool: return _is_named(child, [&"TickhallLevel", &"TickhallWorld"])):
		return ["It would make the whole level an entity. Put it under one thing in the level, such as an enemy."]
	if siblings.slice(0, siblings.find(sync)).any(func(child: Node) -> bool: return _is_named(child, [&"TickhallSync"])):
		return ["Its parent has a TickhallSync already. Remove this one."]
	if _Nodes.is_a(parent, "Tickhall"):
		return ["The server keeps %s in sync by itself. Remove this TickhallSync." % parent.name]
	return []


static func of_lists(root: Node, public: Array[String], private: Array[String], has_health: bool) -> PackedStringArray:
	var warnings := PackedStringArray()
	if root == null:
		return warnings
	for path: String in public + private:
		var problem := of_path(_Listed.new(root, path), has_health)
		if problem.is_empty() and path in public and path in private:
			problem = '"%s" is both public and private. Take it out of one list.' % path
		var listed := _Listed.new(root, path)
		if problem.is_empty() and listed.property.get_subname_count() == 1 and listed.declared_type() in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
			problem = '"%s" holds an object, which cannot be sent. List plain data, such as a name or an id.' % path
		if not problem.is_empty() and problem not in warnings:
			warnings.append(problem)
	return warnings


static func of_path(listed: _Listed, has_health: bool) -> String:
	if not listed.exists():
		return '"%s" is no property of this scene. Write a variable of the parent, or a path such as Label:text.' % listed.path
	if listed.path.to_utf8_buffer().size() > _MAX_NAME or listed.path.begins_with("@"):
		return '"%s" is over %d bytes, or starts with @. Rename its nodes.' % [listed.path, _MAX_NAME]
	if has_health and listed.path in ["health", "max_health"]:
		return '"%s" is also the name of the stock health. Rename your variable, or set Max Health to 0.' % listed.path
	return ""


static func _is_named(node: Node, classes: Array[StringName]) -> bool:
	var script: Script = node.get_script()
	return script.get_global_name() in classes
