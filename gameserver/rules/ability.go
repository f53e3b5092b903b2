package rules

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Form is how an ability finds its targets.
type Form string

const (
	// Melee hits everyone within MaxRange and inside Arc of the aim.
	Melee Form = "melee"
	// Targeted hits the one entity that the player named.
	Targeted Form = "targeted"
	// Area hits everyone within Radius of the point aimed at.
	Area Form = "area"
	// Projectile flies toward the point aimed at, and hits the first thing in its way.
	Projectile Form = "projectile"
)

// Ability is a TickhallAbility resource. Lengths are in pixels or metres.
type Ability struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// Name is what a client asks for. It must pass [gameserver.IsName].
	Name string
	// Form must be one of the four.
	Form Form
	// Damage heals when it is negative.
	Damage int64
	// CastTime and Cooldown both count from the player's stamp.
	CastTime, Cooldown time.Duration
	// Past MaxRange, the chance to hit falls to nothing over FadeBand.
	MaxRange, FadeBand float64
	// Radius is an area's or a projectile's.
	Radius float64
	// Arc is the whole width of a melee swing, in radians.
	Arc float64
	// Speed is a projectile's. Its entity's kind is the ability's Name.
	Speed float64
	// PullBack moves an NPC that is hit to where the attacker saw it.
	PullBack bool
}

func abilityFrom(value any) (ability Ability, ok bool) {
	resource, ok := value.(*gameserver.Resource)
	if !ok || resource == nil {
		return ability, false
	}
	values := resource.Values
	return Ability{
		Name: text(values, "name", ""), Form: Form(text(values, "form", string(Melee))),
		Damage:   int64(number(values, "damage", 10)),
		CastTime: seconds(values, "cast_time", 0), Cooldown: seconds(values, "cooldown", 0.5),
		MaxRange: number(values, "max_range", 40), FadeBand: number(values, "fade_band", 0),
		Radius: number(values, "radius", 0), Arc: number(values, "arc", 120) * math.Pi / 180,
		Speed: number(values, "speed", 400), PullBack: flag(values, "pull_back", false),
	}, true
}

func (a *Ability) check() error {
	switch {
	case !gameserver.IsName(a.Name):
		return fmt.Errorf("the ability %q needs a name of 1 to 64 bytes that does not start with @", a.Name)
	case !slices.Contains([]Form{Melee, Targeted, Area, Projectile}, a.Form):
		return fmt.Errorf("the form of the ability %s must be melee, targeted, area or projectile", a.Name)
	case a.Form == Projectile && !(a.Speed > 0):
		return fmt.Errorf("the projectile %s needs a speed over 0", a.Name)
	}
	return nil
}

// chance is the chance to hit at a distance.
func (a *Ability) chance(distance float64) float64 {
	switch {
	case distance <= a.MaxRange:
		return 1
	case distance >= a.MaxRange+a.FadeBand:
		return 0
	}
	return 1 - (distance-a.MaxRange)/a.FadeBand
}
