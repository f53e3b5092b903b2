package gameserver

import (
	"math"
	"slices"
)

// Touches reports whether the player's body is within margin of a node's shapes.
// The body counts as the upright capsule that fits its box.
func (p *Player) Touches(node *Node, margin float64) bool {
	level := p.room.Level()
	centre := p.Position().Add(level.BodyOffset)
	radius := min(level.BodyWidth, level.BodyHeight) / 2
	spine := level.BodyHeight/2 - radius
	// Balls that overlap by half stand for the capsule.
	const mostGaps = 16
	gaps := min(math.Ceil(2*spine/radius), mostGaps)
	for i := 0.0; i <= gaps; i++ {
		if node.Touches(centre.Add(Vec{Y: spine * (2*i/max(gaps, 1) - 1)}), radius+margin) {
			return true
		}
	}
	return false
}

// updateAreas runs the hooks of the areas that the player's body entered or left.
func (p *Player) updateAreas() {
	r := p.room
	if p.IsHidden() || len(r.hooks.enter)+len(r.hooks.exit) == 0 || p.areasKnown && p.areasAt == p.Position() {
		return
	}
	p.areasAt, p.areasKnown = p.Position(), true
	for _, area := range r.Level().Areas {
		index := slices.Index(p.inside, area)
		switch touches := p.Touches(area, 0); {
		case touches && index < 0:
			p.inside = append(p.inside, area)
			runWith(r.hooks.enter, p, area)
		case !touches && index >= 0:
			p.inside = slices.Delete(p.inside, index, index+1)
			runWith(r.hooks.exit, p, area)
		}
	}
}

func (p *Player) exitAreas() {
	inside := p.inside
	p.inside = nil
	for _, area := range inside {
		runWith(p.room.hooks.exit, p, area)
	}
}
