extends Node
## The local player's own projectile, drawn in the present. It stands in for the server's, which
## would appear a round trip and a render delay later. Only the server decides what it hits.

signal launched(projectile: Node)

const _Lookup := preload("../lookup.gd")
const _Vectors := preload("../vectors.gd")
const _Walls := preload("../shots/walls.gd")

# How long after its flight a shot waits for the server's, which must not then appear as a second one.
const _PATIENCE := 3.0

var _world: TickhallWorld
var _ability: TickhallAbility
var _aim: Vector3
var _launch_at: float
var _node: Node
var _entity: TickhallEntity
var _from: Vector3
var _heading := Vector3.ZERO
var _last: Vector3
var _wall_mask := 1
var _radius_by_kind: Dictionary[String, float] = {}


func _init(world: TickhallWorld, ability: TickhallAbility, aim: Variant) -> void:
	_world = world
	_ability = ability
	_aim = _Vectors.widened(aim)
	_launch_at = world.client.clock.now() + ability.cast_time


func _ready() -> void:
	for level: TickhallLevel in _Lookup.in_level(_world, "TickhallLevel"):
		_wall_mask = level._wall_mask
	for spawner in _Lookup.in_level(_world, "TickhallSpawner"):
		_radius_by_kind[spawner.get(&"kind")] = spawner.get(&"body_radius")
	_process(0.0)


func _exit_tree() -> void:
	_vanish()


func _process(_delta: float) -> void:
	var me := _world.client.me
	var flight := _world.client.clock.now() - _launch_at
	var reach := _ability.max_range + _ability.fade_band
	if me == null or flight > reach / _ability.speed + _PATIENCE:
		queue_free()
	elif _heading == Vector3.ZERO:
		if me.props.get("health", 1) == 0:
			queue_free()
		elif flight >= 0.0:
			_launch(_Vectors.widened(me.position))
	elif is_instance_valid(_node):
		var place := _from + _heading * minf(_ability.speed * flight, reach)
		if _ability.speed * flight >= reach or _meets_wall(place) or _meets_npc(place):
			_vanish()
		else:
			_put(place)


## Ties the shot to the server's projectile, whose end is also its own.
func match_to(entity: TickhallEntity) -> void:
	_entity = entity
	entity.event.connect(func(event_name: String, _value: Variant) -> void:
		if event_name == "impact":
			queue_free()
	)
	entity.removed.connect(queue_free)
	if is_instance_valid(_node):
		_world._introduce(_node, entity)


func _launch(from: Vector3) -> void:
	_from = from
	_heading = Vector3.RIGHT if from == _aim else from.direction_to(_aim)
	_node = _world.scenes[_ability.name].instantiate()
	_node.set_meta(TickhallWorld._Copies.PREDICTED_META, true)
	_node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	if _entity != null:
		_world._introduce(_node, _entity)
	_world._parent_of_spawned().add_child(_node, true)
	if _node is Node2D:
		_node.set(&"global_rotation", atan2(_heading.y, _heading.x))
	else:
		_node.set(&"global_rotation", Vector3(asin(_heading.y), atan2(-_heading.x, -_heading.z), 0.0))
	_put(from)
	launched.emit(_node)


func _put(place: Vector3) -> void:
	_last = place
	if _node is Node2D:
		_node.set(&"global_position", Vector2(place.x, place.y))
	else:
		_node.set(&"global_position", place)


func _vanish() -> void:
	if is_instance_valid(_node):
		_node.queue_free()
	_node = null


func _meets_wall(place: Vector3) -> bool:
	if _node is not Node2D:
		# Only a server that runs the scene knows of 3D walls.
		var player := _world.node_of(_world.client.me) as Node3D
		return _world.client._playing.details().get("scripted", false) and player != null and _Walls.stop_ability(player, _last, place) != null
	var ray := PhysicsRayQueryParameters2D.create(Vector2(_last.x, _last.y), Vector2(place.x, place.y), _wall_mask)
	var collider: Object = get_viewport().world_2d.direct_space_state.intersect_ray(ray).get("collider")
	return collider is StaticBody2D or collider is TileMapLayer or collider is TileMap


func _meets_npc(place: Vector3) -> bool:
	for entity: TickhallEntity in _world.client.entities.values():
		if _ability.damage >= 0 and _radius_by_kind.has(entity.kind) and entity.props.get("health", 0) > 0:
			var centre := _Vectors.widened(entity.position)
			var nearest := Geometry3D.get_closest_point_to_segment(centre, _last, place)
			if nearest.distance_to(centre) <= _radius_by_kind[entity.kind] + _ability.radius:
				return true
	return false
