extends RefCounted
## What changed in one tick, decoded and waiting for render time.

const _Change := preload("change.gd")
const _Trajectory := preload("trajectory.gd")

var tick: int
## Whether it spawns all that is in view, as the first after a WELCOME does.
var complete: bool = false
## New segments that are blended into: whose, where at this tick, and how fast.
var trajectories: Array[_Trajectory] = []
var places: PackedVector3Array = PackedVector3Array()
var velocities: PackedVector3Array = PackedVector3Array()
## Everything else, in order. A LINE among these is a teleport.
var changes: Array[_Change] = []
