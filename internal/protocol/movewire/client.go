// Package movewire reads and writes the payloads of MOVE records, as
// docs/reference/protocol-movement.md lays them out. Times count from the room's start.
package movewire

import (
	"encoding/binary"
	"math"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// The first byte of a client's payload.
const (
	KindInputs byte = iota + 1
	KindReport
	KindRespawn
	// KindTeleport and KindStart have the fields of a report.
	KindTeleport
	KindStart
	KindSteps
)

const (
	// MaxInputs is the most steps in one payload.
	MaxInputs = 127
	jumpBit   = 0x80
	runSize   = 3
	// maxCount bounds step numbers and times, so that no sum overflows.
	maxCount = 1 << 52
)

// AppendInputs appends the payload for up to MaxInputs steps, from the step first.
func AppendInputs(payload []byte, first int64, inputs []step.Input) []byte {
	payload = binary.AppendUvarint(append(payload, KindInputs), uint64(first))
	for i, input := range inputs {
		if i > 0 && input == inputs[i-1] {
			payload[len(payload)-runSize]++
			continue
		}
		head := byte(1)
		if input.Jump {
			head |= jumpBit
		}
		payload = append(payload, head, byte(input.X), byte(input.Y))
	}
	return payload
}

// ReadInputs reads what follows KindInputs into a buffer, and returns the part that it filled.
func ReadInputs(body []byte, buffer *[MaxInputs]step.Input) (first int64, inputs []step.Input, err error) {
	first, runs, ok := readCount(body)
	if !ok || len(runs) == 0 || len(runs)%runSize != 0 {
		return 0, nil, fault.BadFrame.New("the inputs are truncated or malformed")
	}
	inputs = buffer[:0]
	for ; len(runs) > 0; runs = runs[runSize:] {
		count := int(runs[0] &^ jumpBit)
		input := step.Input{X: int8(runs[1]), Y: int8(runs[2]), Jump: runs[0]&jumpBit != 0}
		if count == 0 || len(inputs)+count > MaxInputs || min(input.X, input.Y) < -step.FullTilt {
			return 0, nil, fault.BadFrame.New("inputs must be 1 to %d steps, with each axis from -127 to 127", MaxInputs)
		}
		for range count {
			inputs = append(inputs, input)
		}
	}
	return first, inputs, nil
}

func readCount(body []byte) (count int64, rest []byte, ok bool) {
	n, size := binary.Uvarint(body)
	if size <= 0 || n > maxCount {
		return 0, nil, false
	}
	return int64(n), body[size:], true
}

// Report is where a client says that its player was at a time.
type Report struct {
	// Epoch is that of the last Place that the client has obeyed.
	Epoch                        uint8
	Time                         int64
	Position, Velocity, Rotation geom.Vec
	// Teleport says that the player did not travel there. It is the payload's kind.
	Teleport bool
}

func (r *Report) parts(dimensions int) ([9]*float64, int) {
	p, v, turn := &r.Position, &r.Velocity, &r.Rotation
	if dimensions == 2 {
		return [9]*float64{&p.X, &p.Y, &v.X, &v.Y, &turn.Z}, 5
	}
	return [9]*float64{&p.X, &p.Y, &p.Z, &v.X, &v.Y, &v.Z, &turn.X, &turn.Y, &turn.Z}, 9
}

// AppendReport appends the payload for a report.
func AppendReport(payload []byte, report Report, dimensions int) []byte {
	kind := KindReport
	if report.Teleport {
		kind = KindTeleport
	}
	payload = binary.AppendUvarint(append(payload, kind, report.Epoch), uint64(report.Time))
	parts, count := report.parts(dimensions)
	for _, part := range parts[:count] {
		payload = binary.LittleEndian.AppendUint32(payload, math.Float32bits(float32(*part)))
	}
	return payload
}

// ReadReport reads what follows KindReport.
func ReadReport(body []byte, dimensions int) (Report, error) {
	var report Report
	parts, count := report.parts(dimensions)
	stamp, floats, ok := readCount(body[min(1, len(body)):])
	if !ok || len(floats) != 4*count {
		return Report{}, fault.BadFrame.New("the report is truncated or malformed; this level takes reports in %dD", dimensions)
	}
	report.Epoch, report.Time = body[0], stamp
	for i, part := range parts[:count] {
		*part = float64(math.Float32frombits(binary.LittleEndian.Uint32(floats[4*i:])))
	}
	if !report.Position.IsFinite() || !report.Velocity.IsFinite() || !report.Rotation.IsFinite() {
		return Report{}, fault.BadFrame.New("the report holds NaN or infinity")
	}
	return report, nil
}
