@tool
## Turns the collision shapes of a 3D area into boxes, spheres and cylinders.

const _Fixed := preload("fixed.gd")
const _Nodes := preload("nodes.gd")
const _Warnings := preload("warnings.gd")


static func of(body: CollisionObject3D, warnings: _Warnings) -> Array[Dictionary]:
	var volumes: Array[Dictionary] = []
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var node := body.shape_owner_get_owner(holder) as Node3D
		var place := _Nodes.transform_3d(node)
		for i in body.shape_owner_get_shape_count(holder):
			var shape := body.shape_owner_get_shape(holder, i)
			var box := box_around(shape)
			var half := box.size / 2.0
			if shape is CapsuleShape3D:
				var spine := Vector3(0.0, half.y - half.x, 0.0)
				volumes.append(_volume("cylinder", place, Vector3.ZERO, Vector3(half.x, spine.y, half.z)))
				volumes.append(_volume("sphere", place, spine, half - spine))
				volumes.append(_volume("sphere", place, -spine, half - spine))
			elif shape is SphereShape3D or shape is CylinderShape3D:
				volumes.append(_volume("sphere" if shape is SphereShape3D else "cylinder", place, Vector3.ZERO, half))
			else:
				volumes.append(_volume("box", place, box.get_center(), half))
				if shape is not BoxShape3D:
					warnings.add(node, "a %s becomes the box around it; use boxes, spheres, cylinders or capsules" % shape.get_class())
	return volumes


static func box_around(shape: Shape3D) -> AABB:
	var half := Vector3.ZERO
	if shape is BoxShape3D:
		half = (shape as BoxShape3D).size / 2.0
	elif shape is SphereShape3D:
		half = Vector3.ONE * (shape as SphereShape3D).radius
	elif shape is CapsuleShape3D or shape is CylinderShape3D:
		var radius: float = shape.get(&"radius")
		var height: float = shape.get(&"height")
		half = Vector3(radius, height / 2.0, radius)
	else:
		return shape.get_debug_mesh().get_aabb()
	return AABB(-half, half * 2.0)


static func _volume(form: String, place: Transform3D, centre: Vector3, half: Vector3) -> Dictionary:
	var axes := place.basis
	return {"form": form, "frame": _Fixed.points_3d([place * centre, axes.x * half.x, axes.y * half.y, axes.z * half.z])}
