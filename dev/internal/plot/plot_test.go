package plot_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/internal/plot"
)

func TestSaveRefusesWhatItCannotDraw(t *testing.T) {
	for want, line := range map[string]plot.Line{
		"1 X values and 0 Y values": {X: []float64{1}},
		"cannot show 0":             {X: []float64{1}, Y: []float64{0}},
	} {
		err := plot.Save(filepath.Join(t.TempDir(), "plot.png"), plot.Panel{LogY: true, Lines: []plot.Line{line}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
