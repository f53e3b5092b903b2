package picture

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestLabelsDoNotOverlap(t *testing.T) {
	cave, err := level.Load(testkit.Root("godot-client", "tests", "levels", "golden", "cave"+level.Suffix), 0)
	testkit.Must(t, err)
	labels := func() int {
		c, err := drawPlan(cave, 300)
		testkit.Must(t, err)
		for i, box := range c.labels {
			if !box.In(c.image.Rect) || slices.ContainsFunc(c.labels[:i], box.Overlaps) {
				t.Errorf("the label at %v is cut off or lies on another", box)
			}
		}
		return len(c.labels)
	}
	before := labels()
	// A crowd on one spot, and a row that ends at the right edge.
	for i := range 20 {
		cave.Markers = append(cave.Markers,
			&level.Node{Name: fmt.Sprint("Crowd", i), Position: geom.Vec{X: 100, Y: 30}},
			&level.Node{Name: fmt.Sprint("Row", i), Position: geom.Vec{X: 900 + 8*float64(i), Y: 100}})
	}
	if added := labels() - before; added < 8 {
		t.Errorf("only %d more names found room", added)
	}
}
