package picture

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// maxLabels is the most names of one kind that still leave the level visible.
const maxLabels = 40

func (c *canvas) writeLegend(layers []*layer) {
	corner := image.Pt(margin, c.image.Rect.Dy()-legendHeight+4)
	for _, each := range layers {
		text := "■ " + each.name
		box := c.measure(text).Add(corner)
		c.write(text, box, each.ink)
		corner.X = box.Max.X + 10
	}
}

// writeNames leaves out a name that has no room beside its node. The top layer, the spawn points, chooses first.
func (c *canvas) writeNames(layers []*layer, v view) {
	for _, each := range slices.Backward(layers) {
		for _, node := range each.named[:min(len(each.named), maxLabels)] {
			at := c.pixel(v.flat(node.Position))
			if box, found := c.roomFor(c.measure(node.Name), image.Pt(int(at.X), int(at.Y))); found {
				c.write(node.Name, box, each.ink)
			}
		}
	}
}

// roomFor moves box to the nearest free place around a pixel.
func (c *canvas) roomFor(box image.Rectangle, at image.Point) (image.Rectangle, bool) {
	const gap = discRadius + 2
	plan := c.image.Rect
	plan.Max.Y -= legendHeight
	for _, row := range []int{-1, 0, -2, 1} {
		for _, x := range []int{gap, -gap - box.Dx()} {
			tried := box.Add(at).Add(image.Pt(x, row*box.Dy()))
			if tried.In(plan) && !slices.ContainsFunc(c.labels, tried.Overlaps) {
				return tried, true
			}
		}
	}
	return box, false
}

// measure returns the box of text at the image's corner, with a pixel for its outline on each side.
func (c *canvas) measure(text string) image.Rectangle {
	metrics := c.face.Metrics()
	return image.Rect(0, 0, font.MeasureString(c.face, text).Ceil()+2, (metrics.Ascent+metrics.Descent).Ceil()+2)
}

func (c *canvas) write(text string, box image.Rectangle, ink color.NRGBA) {
	c.labels = append(c.labels, box)
	ink.A = 0xff
	pen := font.Drawer{Dst: c.image, Face: c.face}
	start := box.Min.Add(image.Pt(1, 1+c.face.Metrics().Ascent.Ceil()))
	for _, shadow := range []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		pen.Src, pen.Dot = image.NewUniform(background), fixed.P(start.X+shadow.X, start.Y+shadow.Y)
		pen.DrawString(text)
	}
	pen.Src, pen.Dot = image.NewUniform(ink), fixed.P(start.X, start.Y)
	pen.DrawString(text)
}
