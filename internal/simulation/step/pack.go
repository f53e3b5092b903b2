package step

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"fmt"
)

// Pack returns the geometry as clients fetch it. docs/reference/protocol-movement.md has the layout.
func (g *Geometry) Pack() ([]byte, error) {
	header, err := json.Marshal(map[string]any{
		"version": Version,
		"tuning":  g.Tuning,
		"doors":   append([]Door{}, g.Doors...),
		"tracks":  append([]Track{}, g.Tracks...),
		"grid":    []int64{g.grid.origin.X, g.grid.origin.Y, g.grid.cellSize, g.grid.columns, g.grid.rows},
	})
	if err != nil {
		return nil, fmt.Errorf("packing geometry: %w", err)
	}
	walls := make([]int32, 0, 6*len(g.walls))
	for _, w := range g.walls {
		walls = append(walls, w.MinX, w.MinY, w.MaxX, w.MaxY, w.Shape, int32(w.Part))
	}
	order := binary.LittleEndian
	raw := append(order.AppendUint32(nil, uint32(len(header))), header...)
	for _, section := range [][]int32{walls, g.shapes, g.grid.starts, g.grid.entries} {
		raw = order.AppendUint32(raw, uint32(4*len(section)))
		for _, n := range section {
			raw = order.AppendUint32(raw, uint32(n))
		}
	}
	packed := bytes.NewBuffer(order.AppendUint32(nil, uint32(len(raw))))
	// The level is valid and a bytes.Buffer takes every write, so only Close is checked.
	deflater, _ := zlib.NewWriterLevel(packed, zlib.BestSpeed)
	_, _ = deflater.Write(raw)
	if err := deflater.Close(); err != nil {
		return nil, fmt.Errorf("packing geometry: %w", err)
	}
	return packed.Bytes(), nil
}
