extends RefCounted
## How to build a node again as it is now: its scene, and what a level has changed in it or added to it.
##
## Node.duplicate() would call every setter before _ready, share what is local to the scene, and
## connect the new node's signals to the level.

const _Channels := preload("../look/channels.gd")
const _Paint := preload("../look/paint_channels.gd")

# Parents come first.
var _parts: Array[_Part] = []


## Unless [param keeps_look], what a look tells is left as the scene has it.
func _init(root: Node, keeps_look: bool = true) -> void:
	var sources: Array[Node] = []
	var twins: Array[Node] = []
	_list(root, -1, sources, twins)
	var left_out: Dictionary[String, bool] = {}
	if not keeps_look:
		for channel: _Channels._Channel in _Channels.of(root).values():
			left_out[channel.path] = true
	for index: int in _parts.size():
		_note_values(_parts[index], sources[index], twins[index], sources, left_out)
		_note_connections(_parts[index], sources[index], sources)
		_parts[index].groups.assign(sources[index].get_groups().filter(func(group: StringName) -> bool: return not group.begins_with("_")))
	twins[0].free()


func build() -> Node:
	var nodes: Array[Node] = []
	for part: _Part in _parts:
		nodes.append(part.find_or_make(null if part.parent < 0 else nodes[part.parent]))
		if nodes.size() > 1 and nodes[-1].owner == null:
			nodes[-1].owner = nodes[0]
	for index: int in _parts.size():
		_parts[index].apply(nodes[index], nodes)
	return nodes[0]


func _list(source: Node, parent: int, sources: Array[Node], twins: Array[Node]) -> void:
	var part: _Part = _Part.new(source, parent)
	var index: int = _parts.size()
	_parts.append(part)
	sources.append(source)
	twins.append(part.find_or_make(null if parent < 0 else twins[parent]))
	# What a script has added to a saved scene, the copy's script will add again.
	var is_saved: bool = sources[0].owner != null or not sources[0].scene_file_path.is_empty()
	for child: Node in source.get_children():
		if child.owner != null or not is_saved or not sources[0].is_node_ready():
			_list(child, index, sources, twins)


static func _note_values(part: _Part, source: Node, twin: Node, sources: Array[Node], left_out: Dictionary[String, bool]) -> void:
	var path: NodePath = sources[0].get_path_to(source)
	for listed: Dictionary in source.get_property_list():
		var property: String = listed.name
		if listed.usage & PROPERTY_USAGE_STORAGE == 0 or property.begins_with("metadata/tickhall_"):
			continue
		var value: Variant = source.get(property)
		if property == "transform" and left_out.has("%s:scale" % path) or left_out.has("%s:%s" % [path, property]):
			continue
		if _holds_node(value):
			part.values[property] = _with_parts(value, sources)
		elif not _is_alike(value, twin.get(property)):
			part.values[property] = value
	# The original may change a material that all share, as it does to flash.
	for slot: String in _Paint.material_slots(source):
		var material: Material = _Paint._Tint.held_by(source, slot)
		var mesh: Mesh = source.get(&"mesh") if slot.begins_with("surface") else null
		if material != null and not material.resource_local_to_scene and (mesh == null or not mesh.resource_local_to_scene):
			part.values[slot] = material.duplicate()


static func _note_connections(part: _Part, source: Node, sources: Array[Node]) -> void:
	for listed: Dictionary in source.get_signal_list():
		for connection: Dictionary in source.get_signal_connection_list(str(listed.name)):
			var handler: Callable = connection.callable
			var listener: int = sources.find(handler.get_object() as Node)
			if connection.flags & CONNECT_PERSIST != 0 and listener >= 0:
				part.connections.append(_Connection.new(str(listed.name), listener, handler, connection))


static func _is_alike(ours: Variant, theirs: Variant) -> bool:
	if ours is Resource and theirs is Resource:
		var own: Resource = ours
		var other: Resource = theirs
		return own == other or (own.resource_local_to_scene and other.resource_local_to_scene)
	return typeof(ours) == typeof(theirs) and ours == theirs


static func _holds_node(value: Variant) -> bool:
	if value is Array:
		var items: Array = value
		return items.any(_holds_node)
	return is_instance_valid(value) and value is Node


# Puts a _Reference in place of each node.
static func _with_parts(value: Variant, sources: Array[Node]) -> Variant:
	if value is Array:
		var items: Array = value
		return items.map(_with_parts.bind(sources))
	if not _holds_node(value):
		return value
	var node: Node = value
	return _Reference.new(sources.find(node), node)


## A part of the new node, or else a node of the level.
class _Reference:
	var _part: int
	var _id: int

	func _init(part: int, node: Node) -> void:
		_part = part
		_id = node.get_instance_id()

	func among(nodes: Array[Node]) -> Object:
		return nodes[_part] if _part >= 0 else instance_from_id(_id)


class _Connection:
	var _signal: String
	var _listener: int
	var _method: StringName
	var _bound: Array
	var _unbound: int
	var _flags: int

	func _init(signal_name: String, listener: int, handler: Callable, connection: Dictionary) -> void:
		_signal = signal_name
		_listener = listener
		_method = handler.get_method()
		_bound = handler.get_bound_arguments()
		_unbound = handler.get_unbound_arguments_count()
		_flags = connection.flags

	func make(source: Node, nodes: Array[Node]) -> void:
		var handler: Callable = Callable(nodes[_listener], _method).bindv(_bound)
		if _unbound > 0:
			handler = handler.unbind(_unbound)
		if not source.is_connected(_signal, handler):
			source.connect(_signal, handler, _flags)


class _Part:
	var parent: int
	var values: Dictionary[String, Variant] = {}
	var groups: Array[StringName] = []
	var connections: Array[_Connection] = []

	var _name: String
	var _scene: PackedScene
	var _class: String
	var _script: Script

	func _init(source: Node, parent_index: int) -> void:
		parent = parent_index
		_name = source.name
		_scene = null if source.scene_file_path.is_empty() else load(source.scene_file_path)
		_class = source.get_class()
		_script = source.get_script()

	func find_or_make(under: Node) -> Node:
		var node: Node = null if under == null else under.get_node_or_null(_name)
		if node == null:
			node = ClassDB.instantiate(_class) if _scene == null else _scene.instantiate()
			if not _name.is_empty() and not _name.begins_with("@"):
				node.name = _name
			if under != null:
				under.add_child(node)
		if node.get_script() != _script:
			node.set_script(_script)
		return node

	func apply(node: Node, nodes: Array[Node]) -> void:
		for property: String in values:
			var value: Variant = _own(values[property], nodes)
			if value is Array and node.get(property) is Array:
				# Only the node's own array has the type that its script declares.
				var items: Array = value
				var typed: Array = node.get(property)
				typed = typed.duplicate()
				typed.assign(items)
				value = typed
			node.set(property, value)
		for group: StringName in groups:
			node.add_to_group(group)
		for connection: _Connection in connections:
			connection.make(node, nodes)

	static func _own(value: Variant, nodes: Array[Node]) -> Variant:
		if value is Array:
			var items: Array = value
			return items.map(_own.bind(nodes))
		if value is Dictionary:
			var entries: Dictionary = value
			return entries.duplicate(true)
		if value is _Reference:
			var part: _Reference = value
			return part.among(nodes)
		if value is Resource:
			var resource: Resource = value
			return resource.duplicate() if resource.resource_local_to_scene else resource
		return value
