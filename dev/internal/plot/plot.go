// Package plot draws the line charts of the docs, all in one style.
//
//	err := plot.Save("docs/images/clock.png", plot.Panel{Title: "wifi", Lines: lines})
package plot

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Panel is one chart. Panels of one picture stand side by side and share their vertical scale.
// An axis that is not logarithmic includes zero.
type Panel struct {
	Title, XLabel, YLabel string
	// LogY makes the vertical scale logarithmic, which needs values above zero.
	LogY  bool
	Lines []Line
}

// Line is one series. Its place in Panel.Lines decides its colour.
type Line struct {
	Name   string
	X, Y   []float64
	Dashed bool
}

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255},
	{204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255},
}

// Save writes the panels as one PNG. The first panel carries the legend.
func Save(path string, panels ...Panel) error {
	if len(panels) == 0 {
		return errors.New("plot: give at least one panel")
	}
	charts := make([]*plot.Plot, len(panels))
	for i, panel := range panels {
		chart, err := panel.chart(i == 0)
		if err != nil {
			return fmt.Errorf("plot: panel %q: %w", panel.Title, err)
		}
		charts[i] = chart
	}
	shareScale(charts, panels[0].LogY)

	picture := vgimg.NewWith(vgimg.UseWH(10*vg.Inch, 3.6*vg.Inch), vgimg.UseDPI(130))
	const gap = 3 * vg.Millimeter
	tiles := draw.Tiles{Rows: 1, Cols: len(charts), PadX: gap, PadTop: gap, PadBottom: gap, PadLeft: gap, PadRight: gap}
	for i, area := range plot.Align([][]*plot.Plot{charts}, tiles, draw.New(picture))[0] {
		charts[i].Draw(area)
	}
	var encoded bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: picture}).WriteTo(&encoded); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

// shareScale gives all charts one vertical range, with room on top for the legend.
func shareScale(charts []*plot.Plot, logarithmic bool) {
	low, high := charts[0].Y.Min, charts[0].Y.Max
	for _, chart := range charts {
		low, high = min(low, chart.Y.Min), max(high, chart.Y.Max)
	}
	if logarithmic {
		low, high = math.Pow(10, math.Floor(math.Log10(low))), math.Pow(10, math.Ceil(math.Log10(high))+1)
	} else {
		low = min(low, 0)
		high += (high - low) / 3
	}
	for _, chart := range charts {
		chart.Y.Min, chart.Y.Max = low, high
	}
}

func (p Panel) chart(withLegend bool) (*plot.Plot, error) {
	chart := plot.New()
	chart.Title.Text, chart.X.Label.Text, chart.Y.Label.Text = p.Title, p.XLabel, p.YLabel
	chart.Legend.Top, chart.Legend.Left = true, true
	if p.LogY {
		chart.Y.Scale, chart.Y.Tick.Marker = plot.LogScale{}, plot.TickerFunc(decades)
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	chart.Add(grid)
	for i, series := range p.Lines {
		line, err := series.plotter(p.LogY)
		if err != nil {
			return nil, fmt.Errorf("line %q: %w", series.Name, err)
		}
		line.Color = palette[i%len(palette)]
		chart.Add(line)
		if withLegend {
			chart.Legend.Add(series.Name, line)
		}
	}
	chart.X.Min = min(chart.X.Min, 0)
	return chart, nil
}

// decades marks the powers of ten. The library's own marks run past the axis and squeeze the chart.
func decades(low, high float64) []plot.Tick {
	return slices.DeleteFunc(plot.LogTicks{Prec: -1}.Ticks(low, high), func(tick plot.Tick) bool {
		return tick.IsMinor() || tick.Value < low || tick.Value > high
	})
}

func (l Line) plotter(logarithmic bool) (*plotter.Line, error) {
	if len(l.X) != len(l.Y) {
		return nil, fmt.Errorf("it has %d X values and %d Y values", len(l.X), len(l.Y))
	}
	points := make(plotter.XYs, len(l.X))
	for i := range points {
		if logarithmic && l.Y[i] <= 0 {
			return nil, fmt.Errorf("a logarithmic scale cannot show %v", l.Y[i])
		}
		points[i] = plotter.XY{X: l.X[i], Y: l.Y[i]}
	}
	line, err := plotter.NewLine(points)
	if err != nil {
		return nil, err
	}
	line.Width = vg.Points(1.2)
	if l.Dashed {
		line.Dashes = []vg.Length{vg.Points(4), vg.Points(3)}
	}
	return line, nil
}
