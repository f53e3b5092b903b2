package picture

import (
	"image/color"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// view flattens a level into layers.
type view struct{ *level.Level }

func (v view) layers() []*layer {
	areas := &layer{name: "area", ink: color.NRGBA{0x5a, 0xa9, 0xe6, 0x60}}
	walls := &layer{name: "wall", ink: color.NRGBA{0x9a, 0xa5, 0xb4, 0xff}}
	oneWay := &layer{name: "one-way", ink: color.NRGBA{0xe8, 0xd0, 0x5a, 0xff}}
	doors := &layer{name: "named wall", ink: color.NRGBA{0xf0, 0x98, 0x48, 0xd0}}
	paths := &layer{name: "path", ink: color.NRGBA{0x70, 0x88, 0xa8, 0xff}}
	lifts := &layer{name: "lift", ink: color.NRGBA{0xb8, 0x90, 0xf0, 0xff}}
	traps := &layer{name: "trap", ink: color.NRGBA{0xf0, 0x5a, 0x5a, 0xff}}
	markers := &layer{name: "marker", ink: color.NRGBA{0xf0, 0xf0, 0xf0, 0xff}}
	spawns := &layer{name: "spawn", ink: color.NRGBA{0x5a, 0xe0, 0x8a, 0xff}}
	v.addWalls(walls, oneWay)
	for _, path := range v.Paths {
		if len(path.Points) > 1 {
			paths.figures = append(paths.figures, v.line(path.Points))
		}
	}
	v.addNodes(areas, v.Areas...)
	v.addNodes(spawns, v.Spawns...)
	v.addNodes(markers, slices.DeleteFunc(slices.Clone(v.Markers), func(n *level.Node) bool { return slices.Contains(v.Spawns, n) })...)
	for _, wall := range v.NamedWalls {
		v.addNodes(doors, wall.Node)
	}
	for into, movers := range map[*layer][]level.Mover{lifts: v.Lifts, traps: v.Traps} {
		for _, mover := range movers {
			v.addNodes(into, mover.Node)
			into.figures = append(into.figures, v.line(mover.Route))
		}
	}
	return []*layer{areas, walls, oneWay, doors, paths, lifts, traps, markers, spawns}
}

func (v view) bounds() *layer {
	a, b := v.flat(v.Bounds.Min), v.flat(v.Bounds.Max)
	frame := figure{points: []geom.Vec{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}, a}, open: true}
	return &layer{name: "bounds", ink: color.NRGBA{0x4a, 0xb8, 0xb0, 0xff}, figures: []figure{frame}}
}

func (v view) addNodes(into *layer, nodes ...*level.Node) {
	for _, node := range nodes {
		into.named = append(into.named, node)
		for i := range node.Shapes {
			into.figures = append(into.figures, outline(&node.Shapes[i], level.Point{}))
		}
		for _, volume := range node.Volumes {
			into.figures = append(into.figures, v.shadow(volume))
		}
		if len(node.Shapes)+len(node.Volumes) == 0 {
			into.figures = append(into.figures, v.line([]geom.Vec{node.Position}))
		}
	}
}

func (v view) flat(place geom.Vec) geom.Vec {
	if v.Dimensions == 3 {
		return geom.Vec{X: place.X, Y: place.Z}
	}
	return place
}

func (v view) line(points []geom.Vec) figure {
	line := figure{open: true}
	for _, point := range points {
		line.points = append(line.points, v.flat(point))
	}
	return line
}

// shadow traces a volume from above by its farthest point in each direction.
func (v view) shadow(volume level.Volume) figure {
	var shadow figure
	const directions = 64
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / directions)
		toward := geom.Vec{X: cos, Z: sin}
		along := geom.Vec{X: volume.Axes[0].Dot(toward), Y: volume.Axes[1].Dot(toward), Z: volume.Axes[2].Dot(toward)}
		share := geom.Vec{X: math.Copysign(1, along.X), Y: math.Copysign(1, along.Y), Z: math.Copysign(1, along.Z)}
		switch volume.Form {
		case level.Sphere:
			share = along.Normalized()
		case level.Cylinder:
			share = geom.Vec{X: along.X, Z: along.Z}.Normalized().Add(geom.Vec{Y: share.Y})
		}
		farthest := volume.Axes[0].Scale(share.X).Add(volume.Axes[1].Scale(share.Y)).Add(volume.Axes[2].Scale(share.Z))
		shadow.points = append(shadow.points, v.flat(volume.Centre.Add(farthest)))
	}
	return shadow
}

// addWalls takes a large level's walls as the server has merged them.
func (v view) addWalls(solid, oneWay *layer) {
	into := map[bool]*layer{true: solid, false: oneWay}
	merged := step.LayoutOf(v.Level).Many
	if merged == nil {
		for shape, at := range v.FixedShapes() {
			kind := into[shape.OneWay == level.Point{}]
			kind.figures = append(kind.figures, outline(shape, at))
		}
		return
	}
	for wall := range merged {
		var f figure
		for _, point := range wall.Points {
			f.points = append(f.points, point.Vec())
		}
		kind := into[wall.Up == step.Point{}]
		kind.figures = append(kind.figures, f)
	}
}

func outline(shape *level.Shape, at level.Point) figure {
	var f figure
	for _, point := range shape.Polygon(max(shape.Radius/200, 1)) {
		f.points = append(f.points, point.Add(at).Vec())
	}
	return f
}
