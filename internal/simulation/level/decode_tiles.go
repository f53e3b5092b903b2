package level

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

const emptyCell = '.'

// tileGrid places cells in blocks of two by two, which covers every layout
// of square, isometric and hex tiles. Its vectors are in millionths of a pixel,
// because their rounding adds up from block to block.
type tileGrid struct {
	Block  [4][2]float64 `json:"block"`
	Across [2]float64    `json:"across"`
	Down   [2]float64    `json:"down"`
}

type tilesFile struct {
	tileGrid
	Path  string                 `json:"path"`
	Table map[string][]shapeFile `json:"table"`
	Rows  []tileRow              `json:"rows"`
}

func (f *tilesFile) build() (Tiles, error) {
	tiles := Tiles{Path: f.Path, grid: f.tileGrid, indexOf: map[rune]int{}, rows: f.Rows, placed: make([]int, len(f.Table))}
	if f.Across[0]*f.Down[1] == f.Across[1]*f.Down[0] {
		return tiles, errors.New(`"across" and "down" do not make a grid; export the level again`)
	}
	var overhang Fixed
	for _, key := range slices.Sorted(maps.Keys(f.Table)) {
		shapes, err := decodeShapes(f.Table[key])
		if err != nil {
			return tiles, fmt.Errorf("tile %q: %w", key, err)
		}
		symbol, size := utf8.DecodeRuneInString(key)
		if size == 0 || size != len(key) || symbol == emptyCell {
			return tiles, fmt.Errorf("tile %q must be named by one character, and not by %q", key, emptyCell)
		}
		for _, shape := range shapes {
			for _, point := range shape.Points {
				overhang = max(overhang, 2*shape.Radius+max(point.X, -point.X, point.Y, -point.Y))
			}
		}
		tiles.indexOf[symbol] = len(tiles.Table)
		tiles.Table = append(tiles.Table, shapes)
	}
	for i := range tiles.rows {
		if err := tiles.checkRow(&tiles.rows[i], overhang); err != nil {
			return tiles, err
		}
	}
	return tiles, nil
}

// checkRow also counts the row's cells and finds its reach. No shape is farther than overhang from its cell.
func (t *Tiles) checkRow(row *tileRow, overhang Fixed) error {
	low, high := Point{maxReach, maxReach}, Point{-maxReach, -maxReach}
	for x, symbol := range row.symbols() {
		index, known := t.indexOf[symbol]
		if !known {
			return fmt.Errorf("row %d holds %q, which is not in the table; export the level again", row.Y, symbol)
		}
		at, err := t.grid.place(x, int(row.Y))
		if err != nil {
			return err
		}
		t.placed[index]++
		low, high = Point{min(low.X, at.X), min(low.Y, at.Y)}, Point{max(high.X, at.X), max(high.Y, at.Y)}
	}
	row.reach = Box{low.Add(Point{-overhang, -overhang}).Vec(), high.Add(Point{overhang, overhang}).Vec()}
	return nil
}

func (f *tileGrid) place(x, y int) (Point, error) {
	var at [2]Fixed
	for axis := range at {
		thousandths := (f.Block[x&1+y&1*2][axis] + float64(x>>1)*f.Across[axis] + float64(y>>1)*f.Down[axis]) / 1000
		if !(math.Abs(thousandths) <= float64(maxReach)) {
			return Point{}, fmt.Errorf("the cell (%d, %d) is over %d from the origin; move it closer", x, y, maxReach/One)
		}
		at[axis] = Fixed(math.Round(thousandths))
	}
	return Point{at[0], at[1]}, nil
}
