@tool
## Turns metadata and exported variables into what JSON can hold.

const _Nodes := preload("nodes.gd")
const _Warnings := preload("warnings.gd")

const _MAX_DEPTH := 32
const _FIELDS: Dictionary[int, Array] = {
	TYPE_COLOR: ["r", "g", "b", "a"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_QUATERNION: ["x", "y", "z", "w"],
	TYPE_RECT2: ["position", "size"],
	TYPE_RECT2I: ["position", "size"],
	TYPE_AABB: ["position", "size"],
	TYPE_PLANE: ["normal", "d"],
	TYPE_BASIS: ["x", "y", "z"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_TRANSFORM3D: ["basis", "origin"],
}

## The nodes that values have pointed at, which must be exported too.
var referenced: Array[Node] = []
## Whether to leave out the add-on's own variables, and a shape's properties, that are at their defaults.
var skips_defaults := false

var _root: Node
var _warnings: _Warnings
var _node: Node
var _variable := ""
var _open: Array[Resource] = []


func _init(root: Node, warnings: _Warnings) -> void:
	_root = root
	_warnings = warnings


func metadata(node: Node) -> Dictionary:
	var names := _Nodes.public_names(node.get_meta_list())
	return _read(node, names, func(name: String) -> Variant: return node.get_meta(name))


func exported(node: Node) -> Dictionary:
	return _read(node, _exported_names(node), node.get)


## Returns the saved properties of a resource of the engine's, such as a shape.
static func stored(resource: Resource) -> Dictionary:
	var properties := {}
	for property in resource.get_property_list():
		var usage: int = property.usage
		var name: String = property.name
		if usage & PROPERTY_USAGE_STORAGE and name != "script" and not name.begins_with("resource_") and not name.begins_with("metadata/"):
			properties[name] = resource.get(name)
	return properties


func _exported_names(object: Object) -> PackedStringArray:
	var names := _Nodes.exported_names(object)
	if not skips_defaults:
		return names
	var defaults := _defaults_of(object)
	var is_changed := func(name: String) -> bool:
		return name not in defaults or typeof(object.get(name)) != typeof(defaults[name]) or object.get(name) != defaults[name]
	return PackedStringArray(Array(names).filter(is_changed))


# Script.get_property_default_value works only in the editor's build, so a new object tells.
static func _defaults_of(object: Object) -> Dictionary:
	var script: Script = object.get_script()
	while script != null and not script.get_global_name().begins_with("Tickhall"):
		script = script.get_base_script()
	var defaults := {}
	if script != null:
		var fresh: Object = script.call(&"new")
		for name in _Nodes.exported_names(fresh):
			defaults[name] = fresh.get(name)
		if fresh is Node:
			fresh.free()
	return defaults


func _read(node: Node, names: PackedStringArray, getter: Callable) -> Dictionary:
	_node = node
	var values := {}
	for name in names:
		_variable = name
		values[_key(name)] = _encode(getter.call(name), 0)
	return values


func _encode(value: Variant, depth: int) -> Variant:
	if depth > _MAX_DEPTH:
		return _left_out("is nested over %d deep" % _MAX_DEPTH)
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING:
			return value
		TYPE_FLOAT:
			var number: float = value
			return value if is_finite(number) else {"$float": str(number)}
		TYPE_STRING_NAME:
			return str(value)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return {"$vector": [_part(value[0]), _part(value[1])]}
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return {"$vector": [_part(value[0]), _part(value[1]), _part(value[2])]}
		TYPE_NODE_PATH:
			var path: NodePath = value
			var target := null if path.is_empty() or path.is_absolute() else _node.get_node_or_null(path)
			return _object(target, depth) if target != null and path.get_subname_count() == 0 else str(path)
		TYPE_OBJECT:
			var object: Object = value
			return _object(object, depth)
		TYPE_DICTIONARY:
			var entries: Dictionary = value
			return _dictionary(entries, depth)
	if typeof(value) >= TYPE_ARRAY:
		var items := []
		for item: Variant in value:
			items.append(_encode(item, depth + 1))
		return items
	if typeof(value) not in _FIELDS:
		return _left_out("is a %s" % type_string(typeof(value)))
	var fields := {}
	for field: String in _FIELDS[typeof(value)]:
		fields[field] = _part(value[field])
	return fields


# Parts of vectors have 32 bits, so 0.1 would be written as 0.100000001490116.
func _part(value: Variant) -> Variant:
	if value is float:
		var number: float = value
		return _encode(roundf(number * 1e6) / 1e6, 0)
	return _encode(value, 0)


func _dictionary(entries: Dictionary, depth: int) -> Dictionary:
	var encoded := {}
	for key: Variant in entries:
		if key is Object or _key(str(key)) in encoded:
			_left_out("has a key that is an object or a twin of another as text")
		else:
			encoded[_key(str(key))] = _encode(entries[key], depth + 1)
	encoded.sort()
	return encoded


func _object(object: Object, depth: int) -> Variant:
	if object == null:
		return null
	var node := object as Node
	if node != null and (node == _root or _root.is_ancestor_of(node)):
		referenced.append(node)
		return {"$node": _Nodes.id_of(node, _root)}
	var resource := object as Resource
	if resource == null:
		return _left_out("is a %s that is not part of the scene" % object.get_class())
	var encoded := {"$resource": _Nodes.classes_of(resource)[0]}
	if not resource.is_built_in():
		encoded.path = resource.resource_path
	if resource in _open:
		_warnings.add(_node, "%s holds a resource that holds itself; the inner one has no values" % _variable)
		return encoded
	var properties := stored(resource) if resource is Shape2D or resource is Shape3D else {}
	for name: String in properties.keys():
		if skips_defaults and is_same(properties[name], ClassDB.class_get_property_default_value(resource.get_class(), name)):
			properties.erase(name)
	for name in _exported_names(resource):
		properties[name] = resource.get(name)
	if not properties.is_empty():
		_open.append(resource)
		encoded.values = _dictionary(properties, depth)
		_open.pop_back()
	elif resource.is_built_in() and resource.get_script() == null:
		_warnings.add(_node, "the content of the %s in %s is left out; the server gets only its class" % [resource.get_class(), _variable])
	return encoded


func _left_out(cause: String) -> Variant:
	_warnings.add(_node, "%s %s, which a level file cannot hold; it is left out" % [_variable, cause])
	return null


# A leading $ is doubled, so that no key of a game's looks like one of our tags.
static func _key(name: String) -> String:
	return "$" + name if name.begins_with("$") else name
