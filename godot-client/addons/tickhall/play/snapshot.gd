extends RefCounted
## What changed in one tick, decoded and waiting for render time.

const Track := preload("track.gd")

var tick: int
## Whether it spawns all that is in view, as the first after a WELCOME does.
var complete: bool = false
## New lines that are blended into: whose, where at this tick, and how fast.
var tracks: Array[Track] = []
var places: PackedVector3Array = PackedVector3Array()
var velocities: PackedVector3Array = PackedVector3Array()
## Everything else, in order. A LINE among these is a teleport.
var changes: Array[Change] = []


class Change:
	var type: int
	var track: Track
	var kind: String
	## Of the entity, the property or the event.
	var name: String
	## A SPAWN's is the Dictionary of its properties.
	var value: Variant
	var place: Vector3
	var velocity: Vector3
	var angles: Vector3

	func _init(record_type: int, whose: Track) -> void:
		type = record_type
		track = whose
