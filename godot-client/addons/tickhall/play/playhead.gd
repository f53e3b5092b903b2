extends RefCounted
## The moment of a room that is being drawn, shared by all of its trajectories.

const _Lifts := preload("../movement/lifts.gd")

const TICK_USEC: int = 50_000
const TICKS_PER_SECOND: int = 20

## Counted from the room's start, with a fraction.
var tick: float = 0.0
## Whether the room is 2D.
var flat: bool = true
## Null in a level that has none.
var lifts: _Lifts
