// Package picture draws what the server sees of a level. A 3D level is seen from above.
package picture

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

var background = color.NRGBA{0x1d, 0x22, 0x29, 0xff}

// figure is a dot, a line or a filled outline, in the level's plane.
type figure struct {
	points []geom.Vec
	open   bool
}

// layer is everything of one kind and colour.
type layer struct {
	name    string
	ink     color.NRGBA
	figures []figure
	named   []*level.Node
}

// Draw returns a picture of l whose plan is size pixels along its longer side.
func Draw(l *level.Level, size int) (*image.RGBA, error) {
	c, err := drawPlan(l, size)
	if err != nil {
		return nil, err
	}
	return c.image, nil
}

func drawPlan(l *level.Level, size int) (*canvas, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	if err != nil {
		return nil, err
	}
	view := view{l}
	layers := slices.DeleteFunc(view.layers(), func(each *layer) bool { return len(each.figures) == 0 })
	least, most := extent(layers)
	if bounds := view.bounds(); !l.Bounds.IsEmpty() {
		// Far bounds would shrink the level to a speck.
		if across := most.DistanceTo(least); across == 0 || bounds.figures[0].points[0].DistanceTo(bounds.figures[0].points[2]) < 1.5*across {
			layers = append(layers, bounds)
			least, most = extent(layers)
		}
	}
	c := newCanvas(least, most, size, face)
	for _, each := range layers {
		for _, f := range each.figures {
			c.add(f)
		}
		c.paint(each.ink)
	}
	c.writeLegend(layers)
	c.writeNames(layers, view)
	return c, nil
}

func extent(layers []*layer) (least, most geom.Vec) {
	if len(layers) == 0 {
		return least, most
	}
	least = layers[0].figures[0].points[0]
	most = least
	for _, each := range layers {
		for _, f := range each.figures {
			for _, point := range f.points {
				least = geom.Vec{X: min(least.X, point.X), Y: min(least.Y, point.Y)}
				most = geom.Vec{X: max(most.X, point.X), Y: max(most.Y, point.Y)}
			}
		}
	}
	return least, most
}
