package compat_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

// firstRanges has the ends of what a level file of format 1 may hold. They may only move apart.
// Where a setting must be over zero, its least is the smallest float.
var firstRanges = map[string][2]string{
	"capacity": {"1", "10000"}, "view_distance": {"5e-324", "1000000"}, "tolerance": {"5e-324", "1000"},
	"body_width": {"5e-324", "1024"}, "body_height": {"5e-324", "1024"},
	"body_offset_x": {"-1024", "1024"}, "body_offset_y": {"-1024", "1024"}, "collision_mask": {"0", "4294967295"},
	"speed": {"0", "7680"}, "acceleration": {"0", "100000"}, "friction": {"0", "100000"}, "air_control": {"0", "1"},
	"gravity": {"0", "100000"}, "max_fall_speed": {"5e-324", "7680"}, "jump_speed": {"0", "7680"}, "jump_cut": {"0", "1"},
	"air_jumps": {"0", "100"}, "coyote_time": {"0", "1"}, "jump_buffer": {"0", "1"}, "max_slope": {"0", "85"},
	"max_horizontal_speed": {"5e-324", "100000"}, "max_vertical_speed": {"5e-324", "100000"},
}

func TestALevelAtTheEndsOfItsRangesOpens(t *testing.T) {
	parts := []string{`"bounds": [-1000000000, -1000000000, 1000000000, 1000000000]`}
	for name, ends := range firstRanges {
		for _, end := range ends {
			parts = append(parts, fmt.Sprintf(`"settings": {%q: %s}`, name, end))
		}
	}
	for _, action := range []string{"correct", "log", "off"} {
		parts = append(parts, fmt.Sprintf(`"settings": {"speed_check": %q, "bounds_check": %[1]q, "wall_check": %[1]q}`, action))
	}
	for _, mode := range []string{"reported", "top_down", "platformer"} {
		for _, part := range parts {
			file := fmt.Appendf(nil, `{"tickhall_level": 1, "dimensions": 2, "mode": %q, %s}`, mode, part)
			if _, err := level.Parse("edge", file); err != nil {
				t.Errorf("%s is refused: %v", file, err)
			}
		}
	}
}
