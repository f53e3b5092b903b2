package step

import (
	"iter"
	"slices"
)

// Layout is what Build needs to know of a level. Lengths are in units.
type Layout struct {
	Tuning Tuning
	// Many, unless nil, yields walls that come before Walls and are too many to hold. It may reuse their points.
	Many   iter.Seq[Wall]
	Walls  []Wall
	Doors  []Door
	Tracks []Track
}

// Tuning is the settings of the step. Speeds are in units a step, and
// accelerations in units a step, each step.
type Tuning struct {
	Platformer bool `json:"platformer"`
	// The body is a box, with its centre at an offset from the player's position.
	HalfWidth  int64 `json:"half_width"`
	HalfHeight int64 `json:"half_height"`
	OffsetX    int64 `json:"offset_x"`
	OffsetY    int64 `json:"offset_y"`

	Acceleration    int64 `json:"acceleration"`
	Friction        int64 `json:"friction"`
	AirAcceleration int64 `json:"air_acceleration"`
	AirFriction     int64 `json:"air_friction"`
	Gravity         int64 `json:"gravity"`
	MaxFall         int64 `json:"max_fall"`
	AirJumps        int64 `json:"air_jumps"`
	CoyoteSteps     int64 `json:"coyote_steps"`
	BufferSteps     int64 `json:"buffer_steps"`
	// JumpCut is the part of Unit that a jump keeps of its speed when the button is let go.
	JumpCut int64 `json:"jump_cut"`
	// Slope is how many units the steepest floor rises over one Unit.
	Slope int64 `json:"slope"`
}

// Wall is a convex polygon, clockwise on the screen, or a segment.
type Wall struct {
	Points []Point
	// Up, unless it is zero, makes a one-way wall that holds what comes from that side.
	Up   Point
	Part Part
}

// Part says what a wall belongs to. The zero Part is the fixed level.
type Part int32

// DoorPart is the Part of the walls of Layout.Doors[index].
func DoorPart(index int) Part { return Part(index + 1) }

// LiftPart is the Part of the walls that Layout.Tracks[index] carries.
func LiftPart(index int) Part { return Part(-index - 1) }

func (p Part) door() int { return int(p) - 1 }
func (p Part) lift() int { return int(-p) - 1 }

// Door is a named group of walls that a room can switch.
type Door struct {
	// ID names the door in the level's scene.
	ID    string `json:"id"`
	Solid bool   `json:"solid"`
}

func (l Layout) allWalls(yield func(Wall) bool) {
	if l.Many != nil {
		for wall := range l.Many {
			if !yield(wall) {
				return
			}
		}
	}
	slices.Values(l.Walls)(yield)
}
