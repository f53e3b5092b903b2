package boards

import "testing"

// ShrinkSpans makes a few hundred scores split and join spans of every height.
func ShrinkSpans(t *testing.T) {
	before := spanLimits
	spanLimits = [top + 1]int64{1, 8, 32}
	t.Cleanup(func() { spanLimits = before })
}
