extends RefCounted
## The server's node that has a TickhallSync.

const _Capture := preload("../look/capture.gd")
const _Listed := preload("../sync/listed.gd")

## The radius of a node that has no shape, in pixels and in metres.
const _RADIUS_2D := 12.0
const _RADIUS_3D := 0.5

var sync: TickhallSync
var node: Node
## Zero until the node is an entity.
var id := 0
## Whether the node is the body of an entity that Go moves, so that only its properties are told.
var is_body := false
## The root of the scene that the node is saved in: the level, or another entity. Null if it has a scene of its own.
var host: Node
var path_in_host: String
## The health that the node had as another entity, or zero.
var health := 0
## The listed properties that were set before the node entered the tree.
var early: Array[String] = []
## If a player's step added the node: their id, and the step's number.
var fired_by: Array[int] = []
var listed: Array[_Listed] = []
## Null if the look is not told.
var capture: _Capture

var flat: Node2D

var _part_count := 0


func _init(of: TickhallSync) -> void:
	sync = of
	node = of.get_parent()
	flat = node as Node2D


## Call it before the node is ready. [param fresh] is what a copy starts as, or null if that is the node itself.
func watch(fresh: Node) -> void:
	if fresh != null and not node.is_node_ready():
		for path: String in sync.properties + sync.private_properties:
			if not is_equal(_Listed.new(node, path).read(), _Listed.new(fresh, path).read()):
				early.append(path)
	if not sync.look:
		return
	var settings := node.get_children().filter(func(child: Node) -> bool: return child is TickhallLook)
	var look: TickhallLook = null if settings.is_empty() else settings[0]
	capture = _Capture.new(node) if look == null else _Capture.new(node, look.animation, look.properties)
	if fresh != null:
		capture.compare_with(fresh)
	if not node.is_node_ready():
		_part_count = _count_parts()
		node.ready.connect(_on_ready, CONNECT_ONE_SHOT)


## Has everything told again, for a new entity.
func start_over() -> void:
	id = 0
	if capture != null:
		capture.start_over()


static func is_equal(a: Variant, b: Variant) -> bool:
	return is_same(a, b) or (typeof(a) >= TYPE_DICTIONARY and typeof(a) == typeof(b) and a == b)


## Returns the name by which games and Go rules know this kind of entity.
func kind() -> String:
	var title := node.scene_file_path.get_file().get_basename() if not node.scene_file_path.is_empty() else str(node.name).to_snake_case()
	while title.to_utf8_buffer().size() > 64:
		title = title.left(-1)
	# The stock rules give these two a meaning.
	return "synced_" + title.left(12) if title in ["", "player", "pickup"] or title.begins_with("@") else title


func radius() -> float:
	if sync.hit_radius > 0.0:
		return sync.hit_radius
	var holders := node.find_children("*", "CollisionShape2D" if flat != null else "CollisionShape3D", false, false)
	if holders.is_empty():
		holders = node.find_children("*", "CollisionShape2D" if flat != null else "CollisionShape3D", true, false)
	var shape: Resource = null if holders.is_empty() else holders[0].get(&"shape")
	if shape == null:
		return _RADIUS_2D if flat != null else _RADIUS_3D
	if shape is Shape2D:
		var size := (shape as Shape2D).get_rect().size * (holders[0] as Node2D).global_scale.abs()
		return maxf(size.x, size.y) / 2.0
	var extent := (shape as Shape3D).get_debug_mesh().get_aabb().size * (holders[0] as Node3D).global_basis.get_scale().abs()
	return extent[extent.max_axis_index()] / 2.0


func _on_ready() -> void:
	capture.poll()
	capture.insist()
	if _count_parts() != _part_count:
		capture.find_new_parts()


func _count_parts() -> int:
	return node.find_children("*", "", true, false).size()
