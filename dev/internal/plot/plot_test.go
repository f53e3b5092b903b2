package plot_test

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/internal/plot"
)

func TestSaveDrawsTheLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plot.png")
	panel := plot.Panel{LogY: true, Lines: []plot.Line{{Name: "rise", X: []float64{0, 1}, Y: []float64{1, 100}}}}
	if err := plot.Save(path, panel, panel); err != nil {
		t.Fatal(err)
	}
	encoded, _ := os.ReadFile(path)
	picture, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	size, blue := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if color.RGBAModel.Convert(picture.At(i%size.X, i/size.X)) == (color.RGBA{0, 114, 178, 255}) {
			blue++
		}
	}
	if blue < size.X/2 {
		t.Errorf("%d pixels have the line's colour, in a picture %d wide", blue, size.X)
	}
}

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
