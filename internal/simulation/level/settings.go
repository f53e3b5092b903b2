package level

// Settings are the values of a scene's TickhallLevel node. Lengths are in
// pixels in 2D and metres in 3D, and times are in seconds.
type Settings struct {
	Capacity     int     `json:"capacity" validate:"gte=1,lte=10000"`
	ViewDistance float64 `json:"view_distance" validate:"gt=0,lte=1000000"`
	// Tolerance is how far a replicated position may be from the truth.
	Tolerance float64 `json:"tolerance" validate:"gt=0,lte=1000"`

	// A player is a box, whose centre is the offset away from their position.
	BodyWidth   float64 `json:"body_width" validate:"gt=0,lte=1024"`
	BodyHeight  float64 `json:"body_height" validate:"gt=0,lte=1024"`
	BodyOffsetX float64 `json:"body_offset_x" validate:"gte=-1024,lte=1024"`
	BodyOffsetY float64 `json:"body_offset_y" validate:"gte=-1024,lte=1024"`
	// CollisionMask picks the layers whose shapes stop players.
	CollisionMask uint32 `json:"collision_mask"`

	// No speed of the step may be over 128 pixels a step, which is 7680 a second.
	Speed float64 `json:"speed" validate:"gte=0,lte=7680"`
	// Acceleration and Friction are speed gained and lost a second. Zero is at once.
	Acceleration float64 `json:"acceleration" validate:"gte=0,lte=100000"`
	Friction     float64 `json:"friction" validate:"gte=0,lte=100000"`
	// AirControl is the share of Acceleration and Friction that works in the air.
	AirControl   float64 `json:"air_control" validate:"gte=0,lte=1"`
	Gravity      float64 `json:"gravity" validate:"gte=0,lte=100000"`
	MaxFallSpeed float64 `json:"max_fall_speed" validate:"gt=0,lte=7680"`
	JumpSpeed    float64 `json:"jump_speed" validate:"gte=0,lte=7680"`
	// JumpCut is the share of upward speed that is kept when jump is released.
	JumpCut    float64 `json:"jump_cut" validate:"gte=0,lte=1"`
	AirJumps   int     `json:"air_jumps" validate:"gte=0,lte=100"`
	CoyoteTime float64 `json:"coyote_time" validate:"gte=0,lte=1"`
	JumpBuffer float64 `json:"jump_buffer" validate:"gte=0,lte=1"`
	// MaxSlope is the steepest floor, in degrees.
	MaxSlope float64 `json:"max_slope" validate:"gte=0,lte=85"`

	// MaxHorizontalSpeed and MaxVerticalSpeed limit what a client may report.
	MaxHorizontalSpeed float64 `json:"max_horizontal_speed" validate:"gt=0,lte=100000"`
	MaxVerticalSpeed   float64 `json:"max_vertical_speed" validate:"gt=0,lte=100000"`
	Checks
	// Teleports is ToNone in a file that does not name it.
	Teleports Teleports `json:"teleports" validate:"oneof=known any none"`
}

// Teleports says where a game may teleport its own player in the mode Reported.
type Teleports string

// ToKnown allows the level's starts, where the player has been, and the exits of
// the game's teleporters. ToAny also allows any teleport that the client calls one.
const (
	ToKnown Teleports = "known"
	ToAny   Teleports = "any"
	ToNone  Teleports = "none"
)

// Checks says what the mode Reported does with each kind of impossible report.
type Checks struct {
	Speed  Action `json:"speed_check" validate:"oneof=correct log off"`
	Bounds Action `json:"bounds_check" validate:"oneof=correct log off"`
	Walls  Action `json:"wall_check" validate:"oneof=correct log off"`
}

// Action is what a failed check leads to.
type Action string

// The actions.
const (
	Correct Action = "correct"
	Log     Action = "log"
	Off     Action = "off"
)

// DefaultSettings returns the settings of a scene with no TickhallLevel node.
func DefaultSettings(dimensions int) Settings {
	settings := Settings{
		Capacity: 100, ViewDistance: 2000, Tolerance: 0.25,
		BodyWidth: 16, BodyHeight: 16, CollisionMask: 1,
		Speed: 200, AirControl: 1, Gravity: 980, MaxFallSpeed: 900,
		JumpSpeed: 400, JumpCut: 0.5, CoyoteTime: 0.1, JumpBuffer: 0.1, MaxSlope: 46,
		MaxHorizontalSpeed: 1000, MaxVerticalSpeed: 3000,
		Checks: Checks{Speed: Correct, Bounds: Correct, Walls: Correct}, Teleports: ToNone,
	}
	if dimensions == 3 {
		settings.ViewDistance, settings.Tolerance = 100, 0.005
		settings.BodyWidth, settings.BodyHeight = 1, 2
		settings.MaxHorizontalSpeed, settings.MaxVerticalSpeed = 20, 60
	}
	return settings
}
