package step

import (
	"bufio"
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
	const sections = 5
	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(4*sections+len(header)+g.Size())))
	// The level is valid and a bytes.Buffer takes every write, so only Close is checked.
	deflater, _ := zlib.NewWriterLevel(packed, zlib.BestSpeed)
	raw := bufio.NewWriter(deflater)
	write := func(numbers ...int32) {
		for _, n := range numbers {
			_, _ = raw.Write(binary.LittleEndian.AppendUint32(raw.AvailableBuffer(), uint32(n)))
		}
	}
	write(int32(len(header)))
	_, _ = raw.Write(header)
	write(int32(4 * wallSize * len(g.walls)))
	for _, w := range g.walls {
		write(w.MinX, w.MinY, w.MaxX, w.MaxY, w.Shape, int32(w.Part))
	}
	for _, section := range [][]int32{g.shapes, g.grid.starts, g.grid.entries} {
		write(int32(4 * len(section)))
		write(section...)
	}
	_ = raw.Flush()
	if err := deflater.Close(); err != nil {
		return nil, fmt.Errorf("packing geometry: %w", err)
	}
	return packed.Bytes(), nil
}
