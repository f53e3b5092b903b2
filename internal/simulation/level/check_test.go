package level_test

import (
	"strings"
	"testing"
)

func TestCheckExplainsEachMistake(t *testing.T) {
	clean := golden(t, "cave")
	spawnAt := func(position string) string { return edit(t, clean, "[64000, 148000]", position) }
	reported := func(content string) string { return edit(t, content, "platformer", "reported") }
	for _, c := range []struct{ content, want string }{
		{clean, ""},
		{spawnAt("[144000, 80000]"), ""},  // In a one-way platform.
		{spawnAt("[322000, 134000]"), ""}, // In a slope's box, but above the slope.
		{spawnAt("[64000, 149000]"), "fault: Start: a body of 12 × 24 at this spawn point is inside a wall, Ground"},
		{spawnAt("[208000, 140000]"), "inside a wall, Gate"},
		{spawnAt("[372000, 30000]"), "inside a wall, Ground/rock@371,46"},
		{reported(spawnAt("[64000, 149000]")), "warning: Start: a body"},
		{reported(spawnAt("[64000, 176000]")), "fault: Start: a body"},
		{spawnAt("[64000, 9000000]"), "outside the level's bounds"},
		{spawnAt("[-64000, 0]"), "no floor"},
		{edit(t, clean, `"TickhallSpawn2D", `, ""), "nowhere to start"},
		{reported(edit(t, clean, `"collision_mask": 1`, `"collision_mask": 4`)), "no wall stops players"},
		{edit(t, clean, `"once"`, `"loop"`), "Lift: the lift jumps"},
		{edit(t, clean, `"speed": 100.0`, `"speed": 0`), "Saw: it never moves"},
		{edit(t, clean, `{"points": [260000, 140000], "radius": 12000}`, ""), "Saw: it touches nothing"},
	} {
		found := parse(t, c.content).Check()
		if c.want == "" && len(found) > 0 || c.want != "" && (len(found) != 1 || !strings.Contains(found[0].String(), c.want)) {
			t.Errorf("got %v, want %q", found, c.want)
		}
	}
}
