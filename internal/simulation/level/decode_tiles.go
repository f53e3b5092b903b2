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

// tilesFile places cells in blocks of two by two, which covers every layout
// of square, isometric and hex tiles. Its vectors are in millionths of a pixel,
// because their rounding adds up from block to block.
type tilesFile struct {
	Path   string                 `json:"path"`
	Block  [4][2]float64          `json:"block"`
	Across [2]float64             `json:"across"`
	Down   [2]float64             `json:"down"`
	Table  map[string][]shapeFile `json:"table"`
	Rows   []struct {
		X     int32  `json:"x"`
		Y     int32  `json:"y"`
		Cells string `json:"cells"`
	} `json:"rows"`
}

func (f *tilesFile) build() (Tiles, error) {
	tiles := Tiles{Path: f.Path}
	if f.Across[0]*f.Down[1] == f.Across[1]*f.Down[0] {
		return tiles, errors.New(`"across" and "down" do not make a grid; export the level again`)
	}
	indexOf := map[rune]int{}
	for _, key := range slices.Sorted(maps.Keys(f.Table)) {
		shapes, err := decodeShapes(f.Table[key])
		if err != nil {
			return tiles, fmt.Errorf("tile %q: %w", key, err)
		}
		symbol, size := utf8.DecodeRuneInString(key)
		if size == 0 || size != len(key) || symbol == emptyCell {
			return tiles, fmt.Errorf("tile %q must be named by one character, and not by %q", key, emptyCell)
		}
		indexOf[symbol] = len(tiles.Table)
		tiles.Table = append(tiles.Table, shapes)
	}
	placed := 0
	for _, row := range f.Rows {
		x := int(row.X) - 1
		for _, symbol := range row.Cells {
			if x++; symbol == emptyCell {
				continue
			}
			index, known := indexOf[symbol]
			if !known {
				return tiles, fmt.Errorf("row %d holds %q, which is not in the table; export the level again", row.Y, symbol)
			}
			at, err := f.place(x, int(row.Y))
			if err != nil {
				return tiles, err
			}
			if placed += len(tiles.Table[index]); placed > maxTileShapes {
				return tiles, fmt.Errorf("the layer has over %d shapes; split the level", maxTileShapes)
			}
			tiles.Cells = append(tiles.Cells, Cell{At: at, Tile: index})
		}
	}
	return tiles, nil
}

// maxTileShapes bounds what a small file can unfold into.
const maxTileShapes = 8 << 20

func (f *tilesFile) place(x, y int) (Point, error) {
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
