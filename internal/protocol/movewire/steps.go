package movewire

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The step versions that a client may state in its TICKET.
const (
	// OldestVersion is the first that servers still speak, since shipped games outlive them.
	OldestVersion = 1
	// ScriptedVersion is the first that can play the mode scripted.
	ScriptedVersion = 2
	// Version is the newest.
	Version = 2
)

// The flags of an [Action].
const (
	Held uint8 = 1 << iota
	JustPressed
	JustReleased
)

const (
	// MaxActions is the most actions that one input holds.
	MaxActions = 32
	// MaxValues is the most values of the game's own that one input holds.
	MaxValues = 32
	// wordSize is that of an action and of a value, which follow an input's head.
	wordSize, headSize = 4, 8
)

// Action is an action that is in use. Its Index is its place in the [Layout], and a strength of 255 is full.
type Action struct{ Index, Strength, RawStrength, Flags uint8 }

// Controls is what the player of a scripted level did in one step.
type Controls struct {
	// Behind is by how much the world that they saw was older than the step, in tenths of a millisecond.
	Behind uint16
	// Guess says how their game was extrapolating that world. Only the add-on reads it.
	Guess   uint32
	Actions []Action
	// Values holds the parts of all the [Layout]'s values, or nothing.
	Values []float32
}

// Encode returns the controls as an input, for [AppendSteps].
func (c Controls) Encode() []byte {
	input := append(binary.LittleEndian.AppendUint16(nil, c.Behind), byte(len(c.Actions)), byte(len(c.Values)))
	input = binary.LittleEndian.AppendUint32(input, c.Guess)
	for _, action := range c.Actions {
		input = append(input, action.Index, action.Strength, action.RawStrength, action.Flags)
	}
	for _, value := range c.Values {
		input = binary.LittleEndian.AppendUint32(input, math.Float32bits(value))
	}
	return input
}

// HoldsAction reports whether an input from [ReadSteps] has any action in use.
func HoldsAction(input []byte) bool { return input[2] > 0 }

// AppendSteps appends the payload for up to MaxInputs steps of a scripted level, from the step first.
func AppendSteps(payload []byte, first int64, inputs [][]byte) []byte {
	payload = binary.AppendUvarint(append(payload, KindSteps), uint64(first))
	for i, input := range inputs {
		if i > 0 && bytes.Equal(input, inputs[i-1]) {
			payload[len(payload)-len(input)-1]++
		} else {
			payload = append(append(payload, 1), input...)
		}
	}
	return payload
}

// ReadSteps reads what follows KindSteps into a buffer, and returns the part that it filled. The inputs point into body.
func ReadSteps(body []byte, buffer *[MaxInputs][]byte) (first int64, inputs [][]byte, err error) {
	first, runs, ok := readCount(body)
	if !ok || len(runs) == 0 {
		return 0, nil, fault.BadFrame.New("the steps are truncated or malformed")
	}
	for inputs = buffer[:0]; len(runs) > 0; {
		count := int(runs[0])
		if count == 0 || len(inputs)+count > MaxInputs {
			return 0, nil, fault.BadFrame.New("a payload must hold 1 to %d steps", MaxInputs)
		}
		input, err := readInput(runs[1:])
		if err != nil {
			return 0, nil, err
		}
		for range count {
			inputs = append(inputs, input)
		}
		runs = runs[1+len(input):]
	}
	return first, inputs, nil
}

func readInput(rest []byte) ([]byte, error) {
	if len(rest) < headSize || len(rest) < headSize+wordSize*(int(rest[2])+int(rest[3])) {
		return nil, fault.BadFrame.New("the steps are truncated or malformed")
	}
	actions, values := int(rest[2]), int(rest[3])
	if actions > MaxActions || values > MaxValues {
		return nil, fault.BadFrame.New("an input holds at most %d actions and %d values", MaxActions, MaxValues)
	}
	for i := range actions + values {
		word := rest[headSize+wordSize*i:]
		if i < actions && word[3] > Held|JustPressed|JustReleased {
			return nil, fault.BadFrame.New("an action has the unknown flags %d", word[3])
		}
		if value := float64(math.Float32frombits(binary.LittleEndian.Uint32(word))); i >= actions && (math.IsNaN(value) || math.IsInf(value, 0)) {
			return nil, fault.BadFrame.New("an input holds NaN or infinity")
		}
	}
	return rest[:headSize+wordSize*(actions+values)], nil
}

// Layout names what the inputs of a scripted level hold.
type Layout struct {
	Actions []struct {
		Name string `json:"name"`
	} `json:"actions"`
	Values []struct {
		Name string `json:"name"`
		// Size is how many of [Controls.Values] it takes.
		Size int `json:"size"`
	} `json:"values"`
}

// Body is the player of a scripted level after a step. Only Godot reads its State.
type Body struct {
	Step  int64
	State []byte
}

// AppendLayout appends a LAYOUT item, given as JSON. It and BODY must come before all other items.
func AppendLayout(payload, layout []byte) []byte {
	return append(appendInts(payload, kindLayout, 0, int64(len(layout))), layout...)
}

// AppendBody appends a BODY item.
func AppendBody(payload []byte, body Body) []byte {
	return append(appendInts(payload, kindBody, body.Step, int64(len(body.State))), body.State...)
}

// readScripted takes the items that end in bytes off the front of a payload.
func (u *Update) readScripted(payload []byte) ([]byte, error) {
	for {
		var head [3]int64
		rest := payload
		for i := range head {
			n, size := binary.Varint(rest)
			if i == 0 && n != kindLayout && n != kindBody {
				return payload, nil
			}
			if size <= 0 {
				return nil, errMalformed
			}
			head[i], rest = n, rest[size:]
		}
		if head[2] < 0 || head[2] > int64(len(rest)) {
			return nil, errMalformed
		}
		content := rest[:head[2]]
		if payload = rest[head[2]:]; head[0] == kindBody {
			u.Body = &Body{head[1], content}
		} else if json.Unmarshal(content, &u.Layout) != nil {
			return nil, errMalformed
		}
	}
}
