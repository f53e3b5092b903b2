## Finds the wall that stops a shot, in the scene as it is now.

const _Box := preload("box.gd")

## Holds the collision mask of a body whose own the server has cleared.
const MASK_META := &"_tickhall_wall_mask"

# So that a ray along a floor does not touch it.
const _LEAST_HEIGHT := 0.02


## Returns the query for a ray between two Vector2s or two Vector3s.
static func ray(from: Variant, to: Variant, mask: int = 0xffffffff) -> RefCounted:
	var query: RefCounted = PhysicsRayQueryParameters2D.new() as RefCounted if from is Vector2 else PhysicsRayQueryParameters3D.new() as RefCounted
	query.set(&"from", from)
	query.set(&"to", to)
	query.set(&"collision_mask", mask)
	query.set(&"hit_from_inside", true)
	return query


## Returns what intersect_ray does for the first body that [param is_wall] accepts.
static func first(beside: Node, query: RefCounted, is_wall: Callable) -> Dictionary:
	var world: Resource = beside.call(&"get_world_2d" if beside is Node2D else &"get_world_3d")
	var space: Object = world.get(&"direct_space_state")
	var passed: Array[RID] = []
	var hit: Dictionary = space.call(&"intersect_ray", query)
	while not hit.is_empty() and not is_wall.call(hit.collider):
		passed.append(hit.rid)
		query.set(&"exclude", passed)
		hit = space.call(&"intersect_ray", query)
	return hit


## Returns where a stock ability stops on its way between two origins, or null. Its walls are those of the [param player].
## An origin is often at the feet, so the way runs as high above them as the middle of that player's shape.
static func stop_ability(player: Node3D, from: Vector3, to: Vector3) -> Variant:
	var shapes := player.find_children("*", "CollisionShape3D", false, false)
	var lift := Vector3.UP * maxf(_LEAST_HEIGHT, 0.0 if shapes.is_empty() else (shapes[0] as Node3D).position.y)
	var mask: int = player.get_meta(MASK_META, (player as CollisionObject3D).collision_mask) if player is CollisionObject3D else 0xffffffff
	var hit := {} if from == to else first(player, ray(from + lift, to + lift, mask), func(body: Node) -> bool: return _Box.holder_of(body) == null)
	return null if hit.is_empty() else hit.position - lift
