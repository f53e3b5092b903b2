package step

// Layout is what Build needs to know of a level. Lengths are in units.
type Layout struct {
	Tuning Tuning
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

	Acceleration int64 `json:"acceleration"`
	Friction     int64 `json:"friction"`
	Gravity      int64 `json:"gravity"`
	MaxFall      int64 `json:"max_fall"`
	AirJumps     int64 `json:"air_jumps"`
	CoyoteSteps  int64 `json:"coyote_steps"`
	BufferSteps  int64 `json:"buffer_steps"`
}

// Wall is the convex hull of its points, grown by Radius.
type Wall struct {
	Points []Point
	Radius int64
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
	Name string `json:"name"`
	// Node is the path of the door in the level's scene.
	Node  string `json:"node"`
	Solid bool   `json:"solid"`
}
