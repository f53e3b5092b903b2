package level

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-playground/validator/v10"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// maxReach keeps products of coordinates inside 64 bits.
const maxReach = 1_000_000 * One

// levelFile and the types below it mirror the JSON.
type levelFile struct {
	Version     int             `json:"tickhall_level"`
	Scene       string          `json:"scene"`
	Fingerprint string          `json:"fingerprint"`
	Dimensions  int             `json:"dimensions"`
	Mode        Mode            `json:"mode"`
	Settings    json.RawMessage `json:"settings"`
	Bounds      []Fixed         `json:"bounds"`
	Start       []Fixed         `json:"start"`
	Walls       []struct {
		Path   string      `json:"path"`
		Shapes []shapeFile `json:"shapes"`
	} `json:"walls"`
	Tiles []tilesFile `json:"tiles"`
	Nodes []nodeFile  `json:"nodes"`
}

type shapeFile struct {
	Points []Fixed `json:"points"`
	Radius Fixed   `json:"radius"`
	Layer  *uint32 `json:"layer"`
	OneWay []Fixed `json:"one_way"`
}

func (f *levelFile) build(name string) (*Level, error) {
	built := &Level{Name: name, Dimensions: f.Dimensions, Mode: f.Mode, Scene: f.Scene, Fingerprint: f.Fingerprint}
	switch {
	case f.Dimensions != 2 && f.Dimensions != 3:
		return nil, fmt.Errorf(`"dimensions" is %d; it must be 2 or 3`, f.Dimensions)
	case f.Mode != Reported && f.Mode != TopDown && f.Mode != Platformer && f.Mode != Scripted:
		return nil, fmt.Errorf("the mode is %q; it must be reported, top_down, platformer or scripted", f.Mode)
	case f.Dimensions == 3 && f.Mode != Reported && f.Mode != Scripted:
		return nil, fmt.Errorf("the mode %s is for 2D scenes; set the TickhallLevel's mode to reported or scripted", f.Mode)
	}
	var err error
	if built.Settings, err = decodeSettings(f.Settings, f.Dimensions); err != nil {
		return nil, err
	}
	if built.Bounds, err = decodeBounds(f.Bounds, f.Dimensions); err != nil {
		return nil, fmt.Errorf("bounds: %w", err)
	}
	if built.Start, err = decodeStart(f.Start, f.Dimensions); err != nil {
		return nil, fmt.Errorf("start: %w", err)
	}
	for _, wall := range f.Walls {
		shapes, err := decodeShapes(wall.Shapes)
		if err != nil {
			return nil, fmt.Errorf("wall %s: %w", wall.Path, err)
		}
		built.Walls = append(built.Walls, Wall{Path: wall.Path, Shapes: shapes})
	}
	for _, layer := range f.Tiles {
		tiles, err := layer.build()
		if err != nil {
			return nil, fmt.Errorf("tiles %s: %w", layer.Path, err)
		}
		built.Tiles = append(built.Tiles, tiles)
	}
	if err := built.addNodes(f.Nodes); err != nil {
		return nil, err
	}
	return built, nil
}

func decodeSettings(content []byte, dimensions int) (Settings, error) {
	settings := DefaultSettings(dimensions)
	if content == nil {
		return settings, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	// A misspelt check would otherwise be ignored without a word.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&settings); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a %s", mismatch.Field, mismatch.Value)
		}
		return settings, fmt.Errorf("settings: %w; change them in the TickhallLevel node and export again", err)
	}
	rules := validator.New()
	rules.RegisterTagNameFunc(func(field reflect.StructField) string { return field.Tag.Get("json") })
	if broken, ok := errors.AsType[validator.ValidationErrors](rules.Struct(settings)); ok {
		words := map[string]string{"gt": "over", "gte": "at least", "lte": "at most", "oneof": "one of"}
		return settings, fmt.Errorf("the setting %s is %v; set it to %s %s in the TickhallLevel node",
			broken[0].Field(), broken[0].Value(), words[broken[0].Tag()], broken[0].Param())
	}
	return settings, nil
}

func decodeBounds(numbers []Fixed, dimensions int) (Box, error) {
	if numbers == nil {
		return Box{}, nil
	}
	corners, err := decodeVecs(numbers, dimensions)
	if err != nil {
		return Box{}, err
	}
	if len(corners) != 2 || !(Box{corners[0], corners[1]}).Contains(corners[0]) {
		return Box{}, errors.New("they must be the least corner, then the greatest")
	}
	return Box{corners[0], corners[1]}, nil
}

func decodeStart(numbers []Fixed, dimensions int) (*geom.Vec, error) {
	points, err := decodeVecs(numbers, dimensions)
	if len(points) == 1 {
		return &points[0], nil
	}
	if len(points) > 1 {
		err = errors.New("it must be one point; export the level again")
	}
	return nil, err
}

func checkCoordinates(numbers []Fixed, dimensions int) error {
	if len(numbers)%dimensions != 0 {
		return fmt.Errorf("%d numbers do not make points of %d; export the level again", len(numbers), dimensions)
	}
	for _, number := range numbers {
		if number < -maxReach || number > maxReach {
			return fmt.Errorf("%.0f is over %d from the origin; move it closer", number.Float(), maxReach/One)
		}
	}
	return nil
}

func decodeVecs(numbers []Fixed, dimensions int) ([]geom.Vec, error) {
	if err := checkCoordinates(numbers, dimensions); err != nil {
		return nil, err
	}
	var vecs []geom.Vec
	for parts := range slices.Chunk(numbers, dimensions) {
		vec := geom.Vec{X: parts[0].Float(), Y: parts[1].Float()}
		if dimensions == 3 {
			vec.Z = parts[2].Float()
		}
		vecs = append(vecs, vec)
	}
	return vecs, nil
}

func decodeShapes(files []shapeFile) ([]Shape, error) {
	var shapes []Shape
	for _, file := range files {
		shape, err := file.build()
		if err != nil {
			return nil, err
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}

func (f shapeFile) build() (Shape, error) {
	shape := Shape{Radius: f.Radius, Layer: 1}
	if f.Layer != nil {
		shape.Layer = *f.Layer
	}
	if err := errors.Join(checkCoordinates(f.Points, 2), checkCoordinates([]Fixed{f.Radius}, 1)); err != nil {
		return shape, err
	}
	for pair := range slices.Chunk(f.Points, 2) {
		shape.Points = append(shape.Points, Point{pair[0], pair[1]})
	}
	if f.OneWay != nil {
		if len(f.OneWay) != 2 || max(f.OneWay[0], f.OneWay[1]) > One || min(f.OneWay[0], f.OneWay[1]) < -One {
			return shape, errors.New(`"one_way" must be a direction, such as [0, 1000]`)
		}
		shape.OneWay = Point{f.OneWay[0], f.OneWay[1]}
	}
	switch count := len(shape.Points); {
	case count == 0 || f.Radius < 0 || count == 1 && f.Radius == 0:
		return shape, errors.New("a shape has no size; export the level again")
	case count > 2 && (f.Radius != 0 || !isConvex(shape.Points)):
		return shape, errors.New("a polygon must be convex and clockwise, with no radius; export the level again")
	}
	return shape, nil
}

// isConvex reports whether the outline always turns right, and only once around.
func isConvex(points []Point) bool {
	peaks := 0
	for i, a := range points {
		b, c := points[(i+1)%len(points)], points[(i+2)%len(points)]
		if (b.X-a.X)*(c.Y-b.Y) <= (b.Y-a.Y)*(c.X-b.X) {
			return false
		}
		if a.Y < b.Y && c.Y <= b.Y {
			peaks++
		}
	}
	return peaks == 1
}
