extends RefCounted
## One record of a snapshot that takes effect at render time.

const _Trajectory := preload("trajectory.gd")

var type: int
var trajectory: _Trajectory
var kind: String
## Of the entity, the property or the event.
var name: String
## A SPAWN's is the Dictionary of its properties.
var value: Variant
var place: Vector3
var velocity: Vector3
var angles: Vector3


func _init(record_type: int, whose: _Trajectory) -> void:
	type = record_type
	trajectory = whose
