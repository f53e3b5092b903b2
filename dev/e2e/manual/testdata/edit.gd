@tool
extends "res://tests/harness/driven.gd"
## Runs in the editor, and does to a scene what a page tells its reader to do.
## Its arguments are the scene, and a JSON file of calls to the methods below.

var _scene: Node
var _selected: Node


func run(args: PackedStringArray) -> void:
	while _scene == null or _scene.scene_file_path != args[0]:
		await create_timer(0.1).timeout
		if not EditorInterface.get_resource_filesystem().is_scanning():
			EditorInterface.open_scene_from_path(args[0])
			_scene = EditorInterface.get_edited_scene_root()
	for step: Array in JSON.parse_string(FileAccess.get_file_as_string(args[1])):
		await callv(step[0], step.slice(1))
	EditorInterface.save_scene()
	emit("saved")


func select(node_name: String) -> void:
	_selected = _find(node_name)


func add(type: String) -> void:
	var node: Node
	for global in ProjectSettings.get_global_class_list():
		if global["class"] == type:
			node = (load(global["path"]) as GDScript).new()
	if node == null:
		node = ClassDB.instantiate(type)
	node.name = type
	_selected.add_child(node)
	node.owner = _scene
	_selected = node


## Sets the property that the Inspector shows under a label.
func enter(label: String, text: String) -> void:
	for property in _selected.get_property_list():
		if property["name"] == label.to_snake_case() and property["usage"] & PROPERTY_USAGE_EDITOR:
			_selected.set(property["name"], _value_of(text, property))
			return
	push_error("The Inspector of %s shows no %s." % [_selected.name, label])


## Gives a script to the selected node, which must be what the script extends.
func attach(code: String) -> void:
	FileAccess.open(_script_path(), FileAccess.WRITE).store_string(code)
	_selected.set_script(load(_script_path()))


## Presses Create in the dialog of Attach Script, and so takes the template that it offers.
func attach_template() -> void:
	var dialog := ScriptCreateDialog.new()
	EditorInterface.get_base_control().add_child(dialog)
	dialog.config(_selected.get_class(), _script_path())
	dialog.popup_centered()
	await process_frame
	dialog.get_ok_button().pressed.emit()
	_selected.set_script(load(_script_path()))


func _script_path() -> String:
	return "res://%s.gd" % _selected.name.to_snake_case()


func _find(node_name: String) -> Node:
	var node := _scene if _scene.name == node_name else _scene.find_child(node_name)
	if node == null:
		push_error("The scene has no node %s." % node_name)
	return node


func _value_of(text: String, property: Dictionary) -> Variant:
	match property["type"]:
		TYPE_BOOL:
			return text == "On"
		TYPE_VECTOR2:
			return str_to_var("Vector2(%s)" % text)
		TYPE_PACKED_STRING_ARRAY:
			return PackedStringArray([text])
		TYPE_ARRAY:
			return Array([text], TYPE_STRING, &"", null)
		TYPE_OBJECT:
			return _find(text) if property["hint"] == PROPERTY_HINT_NODE_TYPE else ClassDB.instantiate(text)
	return type_convert(text, property["type"])
