extends RefCounted
## What changed in one tick, decoded and waiting for render time.

const _Change := preload("change.gd")
const _Track := preload("track.gd")

var tick: int
## Whether it spawns all that is in view, as the first after a WELCOME does.
var complete: bool = false
## New lines that are blended into: whose, where at this tick, and how fast.
var tracks: Array[_Track] = []
var places: PackedVector3Array = PackedVector3Array()
var velocities: PackedVector3Array = PackedVector3Array()
## Everything else, in order. A LINE among these is a teleport.
var changes: Array[_Change] = []
