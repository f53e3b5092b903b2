package gameserver

import (
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Vec is a position, velocity or rotation. In 2D, lengths are in pixels, Y points
// down and Z is zero. In 3D they are in metres and Y points up. It reaches Godot
// as a Vector2 in a 2D level, and as a Vector3 in a 3D level.
type Vec = geom.Vec

// Vector2 is a Vector2 in any level. Z is ignored. It converts to a [Vec].
type Vector2 = variant.Vector2

// Vector3 is a Vector3 in any level. It converts to a [Vec].
type Vector3 = variant.Vector3

// Vector2i is Godot's Vector2i. Z is ignored. It converts to a [Vec].
type Vector2i = variant.Vector2i

// Vector3i is Godot's Vector3i. It converts to a [Vec].
type Vector3i = variant.Vector3i

// Color is Godot's Color.
type Color = variant.Color

// StringName is Godot's StringName.
type StringName = variant.StringName

// Dictionary is what an any gets for a Dictionary whose keys are not all text. It keeps their order.
type Dictionary = variant.Dictionary

// Pair is one entry of a [Dictionary].
type Pair = variant.Pair

// Raw is a value as Godot's var_to_bytes encodes it. It passes through messages,
// properties and saves untouched. An empty one is null.
type Raw = variant.Raw
