//go:build long

package plot_test

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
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
