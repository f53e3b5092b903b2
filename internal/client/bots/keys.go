package bots

import (
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// controlsFor returns what walks along a heading in a scripted level. A bot knows
// no game, so it goes by the names of the actions: it holds each that has "left" in its name to go left.
// If the game is steered by a rotation about Y, as with a mouse, the bot turns that and walks forward.
func controlsFor(layout *movewire.Layout, heading geom.Vec, jumps bool) (controls movewire.Controls) {
	yaw, isSteered := math.Atan2(-heading.X, -heading.Y), false
	for _, value := range layout.Values {
		parts := make([]float32, value.Size)
		if !isSteered && value.Size == 1 && strings.HasSuffix(value.Name, "rotation:y") {
			parts[0], isSteered = float32(yaw), true
		}
		controls.Values = append(controls.Values, parts...)
	}
	if isSteered {
		heading = geom.Vec{Y: -1}
	} else {
		// With no values, each keeps what the game gave it.
		controls.Values = nil
	}
	for index, action := range layout.Actions {
		words := strings.FieldsFunc(strings.ToLower(action.Name), func(r rune) bool { return r == '_' || r == ' ' || r == '-' })
		has := func(wanted ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
		}
		strength, flags := 0.0, movewire.Held
		switch {
		case has("left"):
			strength = -heading.X
		case has("right"):
			strength = heading.X
		case has("up", "forward", "forwards"):
			strength = -heading.Y
		case has("down", "back", "backward", "backwards"):
			strength = heading.Y
		case jumps && has("jump", "accept"):
			strength, flags = 1, movewire.Held|movewire.JustPressed
		}
		if level := uint8(math.Round(255 * max(strength, 0))); level > 0 && len(controls.Actions) < movewire.MaxActions {
			controls.Actions = append(controls.Actions, movewire.Action{Index: uint8(index), Strength: level, RawStrength: level, Flags: flags})
		}
	}
	return controls
}
