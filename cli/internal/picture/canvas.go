package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/vector"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

const (
	margin       = 24
	legendHeight = 32
	discRadius   = 5
	// minWidth leaves room for the legend.
	minWidth = 720
)

// canvas draws a level's plane into an image.
type canvas struct {
	image  *image.RGBA
	face   font.Face
	raster *vector.Rasterizer
	// origin is the place that is drawn at the image's top left corner.
	origin geom.Vec
	scale  float64
	// labels holds the box of each text that was written.
	labels []image.Rectangle
}

func newCanvas(least, most geom.Vec, longSide int, face font.Face) *canvas {
	size := most.Sub(least)
	scale := float64(longSide-2*margin) / max(size.X, size.Y, 1)
	width := max(int(math.Round(size.X*scale))+2*margin, minWidth)
	height := int(math.Round(size.Y*scale)) + 2*margin + legendHeight
	c := &canvas{
		image: image.NewRGBA(image.Rect(0, 0, width, height)), face: face, scale: scale,
		raster: vector.NewRasterizer(width, height),
		origin: least.Sub(geom.Vec{X: (float64(width) - size.X*scale) / 2, Y: margin}.Scale(1 / scale)),
	}
	draw.Draw(c.image, c.image.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	return c
}

func (c *canvas) pixel(place geom.Vec) geom.Vec { return place.Sub(c.origin).Scale(c.scale) }

// add queues a figure for the next paint.
func (c *canvas) add(f figure) {
	pixels := make([]geom.Vec, len(f.points))
	for i, point := range f.points {
		pixels[i] = c.pixel(point)
	}
	switch {
	case len(pixels) == 1:
		c.addDisc(pixels[0])
	case f.open || len(pixels) == 2:
		for i, to := range pixels[1:] {
			from := pixels[i]
			side := geom.Vec{X: from.Y - to.Y, Y: to.X - from.X}.Normalized()
			c.addPolygon(from.Sub(side), to.Sub(side), to.Add(side), from.Add(side))
		}
	default:
		c.addPolygon(pixels...)
	}
}

func (c *canvas) addDisc(centre geom.Vec) {
	var rim [16]geom.Vec
	for i := range rim {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(rim)))
		rim[i] = centre.Add(geom.Vec{X: cos, Y: sin}.Scale(discRadius))
	}
	c.addPolygon(rim[:]...)
}

// addPolygon takes clockwise corners: overlapping ones of both windings would cancel out.
func (c *canvas) addPolygon(corners ...geom.Vec) {
	c.raster.MoveTo(float32(corners[0].X), float32(corners[0].Y))
	for _, corner := range corners[1:] {
		c.raster.LineTo(float32(corner.X), float32(corner.Y))
	}
	c.raster.ClosePath()
}

func (c *canvas) paint(ink color.Color) {
	c.raster.Draw(c.image, c.image.Rect, image.NewUniform(ink), image.Point{})
	c.raster.Reset(c.image.Rect.Dx(), c.image.Rect.Dy())
}
