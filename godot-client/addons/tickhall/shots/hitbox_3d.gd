@tool
@icon("icons/hitbox_3d.svg")
class_name TickhallHitbox3D
extends Area3D
## A part that shots can hit, such as a head. The server remembers where it was, and judges a shot by what the shooter saw.
##
## Put it under a player, or under a node that has a [TickhallSync], and give it a [CollisionShape3D]. Its layers do not matter to shots.
## [codeblock]
## func shoot(player: Node3D, eye: Node3D) -> void:
##     var hit := TickhallHitbox3D.intersect_ray(player, eye.global_position, eye.global_position - eye.global_basis.z * 100.0)
##     if hit != null and hit.hitbox != null:
##         hit.hurt(50 if hit.hitbox.name == "Head" else 20)
## [/codeblock]

const _Box := preload("box.gd")
const _Scan := preload("scan.gd")

@warning_ignore("unused_private_class_variable")
var _box: _Box


## Returns the first hitbox or wall between two global points, or null. The hitboxes of [param shooter] are left out.
## A wall is any body on a layer of [param wall_mask], except a character and an entity that has hitboxes.
## [br][br]
## In a player's [code]_tickhall_step[/code], the server puts hitboxes where that player drew them. Anywhere else it does so if you
## pass the [member TickhallClient.render_time] that their game sent, and otherwise it takes them as they are.
static func intersect_ray(shooter: Node3D, from: Vector3, to: Vector3, wall_mask: int = 0xffffffff, render_time: float = 0.0) -> TickhallHit3D:
	var scan := _Scan.new(shooter, wall_mask, render_time)
	var found := scan.intersect_ray(from, to)
	return null if found.is_empty() else scan.describe(TickhallHit3D.new(), found)


## Returns the targets that a [param shape] touches at the global transform [param placed], as a blast or a sword does.
## Each comes once, with its hitbox that is nearest to [param from], and the nearest comes first. A hitbox is left out if a
## wall lies between [param from] and its centre. The other parameters are those of [method intersect_ray].
static func intersect_shape(shooter: Node3D, from: Vector3, shape: Shape3D, placed: Transform3D, wall_mask: int = 0xffffffff, render_time: float = 0.0) -> Array[TickhallHit3D]:
	var scan := _Scan.new(shooter, wall_mask, render_time)
	var hits: Array[TickhallHit3D] = []
	for found in scan.intersect_shape(from, shape, placed):
		hits.append(scan.describe(TickhallHit3D.new(), found))
	return hits


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		_box = _Box.new(self)


func _get_configuration_warnings() -> PackedStringArray:
	return _Box.warnings_of(self)
