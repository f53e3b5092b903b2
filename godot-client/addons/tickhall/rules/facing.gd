extends RefCounted
## Finds where a 3D player faces. Many games never turn the body, but a model or a head under it.

var _body: Node3D
var _first_back: Vector3
var _body_turns := false
var _last_place: Vector3
var _parts: Array[_Part] = []


## Call it in each physics frame.
func watch(body: Node3D) -> void:
	if not is_same(body, _body):
		_begin(body)
	_body_turns = _body_turns or not body.global_basis.z.is_equal_approx(_first_back)
	var walk := (body.global_position - _last_place).slide(Vector3.UP)
	_last_place = body.global_position
	if not _body_turns:
		for part in _parts:
			part.watch(walk)


func forward(body: Node3D) -> Vector3:
	watch(body)
	var turned: Array[_Part] = _parts.filter(func(part: _Part) -> bool: return not _body_turns and part.has_turned and is_instance_valid(part.node))
	# A model may be made to face either way along its z, so its front is the side that leads when it walks.
	for part in turned:
		if part.camera == null and absf(part.backward) > part.walked / 2.0:
			return part.node.global_basis.z.normalized() * signf(part.backward)
	for part in turned:
		if is_instance_valid(part.camera):
			return -part.camera.global_basis.z.normalized()
	return -body.global_basis.z.normalized()


func _begin(body: Node3D) -> void:
	_body = body
	_first_back = body.global_basis.z
	_body_turns = false
	_last_place = body.global_position
	_parts.clear()
	for child in body.get_children():
		if child is Node3D:
			_parts.append(_Part.new(child as Node3D))


class _Part:
	var node: Node3D
	var camera: Camera3D
	var has_turned := false
	## How far the body has walked since then, and how much of that along the part's z.
	var walked := 0.0
	var backward := 0.0

	var _first_back: Vector3

	func _init(child: Node3D) -> void:
		node = child
		_first_back = node.basis.z.normalized()
		var cameras := node.find_children("*", "Camera3D", true, false)
		camera = (node if cameras.is_empty() else cameras[0]) as Camera3D

	func watch(walk: Vector3) -> void:
		if not is_instance_valid(node):
			return
		has_turned = has_turned or not node.basis.z.normalized().is_equal_approx(_first_back)
		# A teleport is no walk.
		if has_turned and walk.length() < 1.0:
			walked += walk.length()
			backward += walk.dot(node.global_basis.z.normalized())
