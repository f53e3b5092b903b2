class_name TickhallEntity
extends RefCounted
## Something in the room that this player can see: a player, a monster, a coin.
##
## The server owns it. What it holds is what should be on the screen now: others
## a little in the past, and the local player in the present.

## A property was set, or removed if [param value] is [code]null[/code].
@warning_ignore("unused_signal")
signal property_changed(property: String, value: Variant)
## The server played an event on this entity, such as a swing or a hit.
@warning_ignore("unused_signal")
signal event(event_name: String, value: Variant)
## The entity jumped to a new place, with no motion in between.
@warning_ignore("unused_signal")
signal teleported
## The entity is gone, or out of view. If it comes back, it is a new object.
@warning_ignore("unused_signal")
signal removed

const _Trajectory := preload("play/trajectory.gd")
const _Vectors := preload("vectors.gd")

## The entity's id, which this room never uses again. Read only.
var id: int = 0
## [code]"player"[/code], or what the game's rules chose. Read only.
var kind: String = ""
## A player's account name. Other kinds may have none. Read only.
var name: String = ""
## Whether this is the local player. Read only.
var is_me: bool = false
## The properties that this player may see, by name. Read only.
var props: Dictionary = {}
## A [Vector2] in a 2D level, and a [Vector3] in a 3D level.
var position: Variant:
	get:
		return _Vectors.narrowed(_trajectory.position(), _trajectory.playhead.flat)
## Per second, in the same type as [member position].
var velocity: Variant:
	get:
		return _Vectors.narrowed(_trajectory.velocity, _trajectory.playhead.flat)
## Radians: a [float] in a 2D level, and Euler angles in a [Vector3] in a 3D level.
var rotation: Variant:
	get:
		var angles: Vector3 = _trajectory.rotation()
		if _trajectory.playhead.flat:
			return angles.z
		return angles

var _trajectory: _Trajectory


func _init(trajectory: _Trajectory) -> void:
	_trajectory = trajectory
	id = trajectory.id


func _to_string() -> String:
	return "<%s %d %s>" % [kind, id, name]
