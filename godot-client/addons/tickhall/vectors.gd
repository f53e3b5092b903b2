## Inside the add-on a 2D vector is often held as a Vector3 with no z.


static func widened(vector: Variant) -> Vector3:
	if vector is Vector2 or vector is Vector2i:
		var flat: Vector2 = vector
		return Vector3(flat.x, flat.y, 0.0)
	return vector


static func narrowed(vector: Vector3, is_flat: bool) -> Variant:
	if is_flat:
		return Vector2(vector.x, vector.y)
	return vector
