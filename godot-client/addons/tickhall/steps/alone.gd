extends Node
## Steps each body that has a _tickhall_step on local input, for as long as no room moves it.

const _Sampler := preload("sampler.gd")
const _Stepper := preload("stepper.gd")

const _ENTITY_META := &"tickhall_entity"

# Several clients may share a tree, and a body takes one step in a frame.
static var _stepped_frame := -1
# By instance id. A walker is made in its body's first physics frame, when that is ready.
static var _walkers: Dictionary[int, _Walker] = {}


func _init() -> void:
	process_physics_priority = -100


func _enter_tree() -> void:
	get_tree().node_added.connect(_adopt)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_adopt)


func _physics_process(delta: float) -> void:
	if _walkers.is_empty() or _stepped_frame == Engine.get_physics_frames():
		return
	_stepped_frame = Engine.get_physics_frames()
	for id: int in _walkers.keys():
		var body := instance_from_id(id) as Node
		if body == null or not body.is_inside_tree() or _is_copy(body):
			_walkers.erase(id)
		elif body.can_process():
			if _walkers[id] == null:
				_walkers[id] = _Walker.new(body)
			_walkers[id].walk(delta)


func _adopt(node: Node) -> void:
	if _Stepper.can_step(node) and not Engine.has_meta(&"tickhall_server"):
		var id := node.get_instance_id()
		_walkers[id] = null
		node.tree_exiting.connect(func() -> void: _walkers.erase(id), CONNECT_ONE_SHOT)


static func _is_copy(body: Node) -> bool:
	var entity: TickhallEntity = body.get_meta(_ENTITY_META) if body.has_meta(_ENTITY_META) else null
	return entity != null and not entity.is_me


class _Walker:
	var _stepper: _Stepper
	var _sampler: _Sampler
	var _last: Array

	func _init(body: Node) -> void:
		_stepper = _Stepper.of(body)

	func walk(delta: float) -> void:
		if _stepper.is_taken:
			_sampler = null
			return
		if _sampler == null:
			# A room may have left its own layout.
			_sampler = _Sampler.new(_stepper.input._layout)
		else:
			_stepper.state.note_outside_changes(_last)
		_sampler.sample(_stepper.body)
		var bytes := _sampler.take(_stepper.steered_floats())
		_stepper.take(bytes.to_int32_array(), bytes.to_float32_array(), 0, Engine.get_physics_frames(), false, delta)
		if is_instance_valid(_stepper.body) and _stepper.body.is_inside_tree():
			_last = _stepper.state.record()
