@tool
## The channels that are kept in resources: which picture a sprite has, and the colours of a material.

const _Channel := preload("channel.gd")

const BRIGHTEST: float = 16.0

# A shader may count a loop with a float.
const _LARGEST_UNIFORM: float = 100.0


## Returns the properties in which a node holds a material.
static func material_slots(node: Node) -> PackedStringArray:
	var slots := PackedStringArray()
	if node is CanvasItem:
		slots.append("material")
	elif node is GeometryInstance3D:
		slots.append("material_override")
		slots.append("material_overlay")
	if node is MeshInstance3D:
		for surface: int in (node as MeshInstance3D).get_surface_override_material_count():
			slots.append("surface_material_override/%d" % surface)
	return slots


static func of_materials(node: Node) -> Array[_Channel]:
	var channels: Array[_Channel] = []
	for slot: String in material_slots(node):
		var material := _Tint.held_by(node, slot)
		# A script often gives a mesh a new material, only to colour it.
		if material is BaseMaterial3D or (material == null and slot == "material_override" and node is MeshInstance3D):
			channels.append(_Tint.new(node, slot, "albedo_color", Color.WHITE, 0.0, BRIGHTEST))
		elif material is ShaderMaterial and (material as ShaderMaterial).shader != null:
			channels.append_array(_of_shader(node, slot, (material as ShaderMaterial).shader))
	return channels


static func _of_shader(node: Node, slot: String, shader: Shader) -> Array[_Channel]:
	var channels: Array[_Channel] = []
	for uniform: Dictionary in shader.get_shader_uniform_list():
		var inner := "shader_parameter/%s" % uniform.name
		var limits := str(uniform.hint_string).split_floats(",")
		if uniform.type == TYPE_BOOL:
			channels.append(_Tint.new(node, slot, inner, false, 0.0, 0.0))
		elif uniform.type == TYPE_COLOR:
			channels.append(_Tint.new(node, slot, inner, Color.WHITE, 0.0, BRIGHTEST))
		elif uniform.type == TYPE_FLOAT and uniform.hint == PROPERTY_HINT_RANGE:
			channels.append(_Tint.new(node, slot, inner, 0.0, limits[0], limits[1]))
		elif uniform.type == TYPE_FLOAT:
			channels.append(_Tint.new(node, slot, inner, 0.0, -_LARGEST_UNIFORM, _LARGEST_UNIFORM))
	return channels


## One value of a material. Other nodes may share the material, so a copy gets its own before it is changed.
class _Tint extends _Channel:
	const _OWNER: StringName = &"_tickhall_owner"

	var _slot: String
	var _inner: StringName
	var _type: int

	func _init(whose: Node, slot: String, inner: String, example: Variant, low: float, high: float) -> void:
		super(whose, "%s:%s" % [slot, inner], _Glide.NONE if example is bool else _Glide.STRAIGHT, low, high)
		is_plain = false
		_slot = slot
		_inner = inner
		_type = typeof(example)

	func read() -> Variant:
		var material := _material()
		var value: Variant = null if material == null else material.get(_inner)
		return type_convert(value, TYPE_FLOAT) if value is int and _type == TYPE_FLOAT else value

	func admit(value: Variant) -> Variant:
		return bounded(value) if typeof(value) == _type else null

	func write(value: Variant) -> void:
		var material := _material()
		if material == null or material.get_meta(_OWNER, 0) != node.get_instance_id():
			material = StandardMaterial3D.new() if material == null else material.duplicate()
			material.set_meta(_OWNER, node.get_instance_id())
			node.set(_slot, material)
		material.set(_inner, value)

	func _material() -> Material:
		return held_by(node, _slot)

	static func held_by(holder: Node, slot: String) -> Material:
		var material: Material = holder.get(slot)
		if material != null or not slot.begins_with("surface"):
			return material
		var mesh := (holder as MeshInstance3D).mesh
		var surface := slot.get_file().to_int()
		return mesh.surface_get_material(surface) if mesh != null and surface < mesh.get_surface_count() else null


## A texture or a set of frames. Only a file of the same type, from the folder of the scene's own, is ever loaded.
class _Picture extends _Channel:
	var _first: Resource
	# Null for a file of another type. Each is loaded once, so that naming it again and again stalls nobody.
	var _loaded: Dictionary[String, Resource] = {}

	func _init(whose: Node, which: StringName) -> void:
		super(whose, which)
		is_plain = false
		follows_property = true
		_first = whose.get(which)

	static func is_file(resource: Resource) -> bool:
		return resource != null and resource.resource_path.begins_with("res://") and not resource.is_built_in()

	func read() -> Variant:
		var picture: Resource = node.get(property)
		if not is_file(picture) or picture.resource_path.get_base_dir() != _first.resource_path.get_base_dir():
			return null
		return picture.resource_path.get_file()

	func admit(value: Variant) -> Variant:
		return value if value is String and _picture(str(value)) != null else null

	func write(value: Variant) -> void:
		var was_playing: bool = node.has_method(&"is_playing") and node.call(&"is_playing")
		node.set(property, _picture(str(value)))
		if was_playing:
			node.call(&"play")

	func _picture(file: String) -> Resource:
		var beside := _first.resource_path.get_base_dir().path_join(file)
		if not file.is_valid_filename() or file.get_extension() != _first.resource_path.get_extension() or not ResourceLoader.exists(beside):
			return null
		if not _loaded.has(file):
			var picture := load(beside)
			_loaded[file] = picture if picture != null and picture.get_class() == _first.get_class() else null
		return _loaded[file]
