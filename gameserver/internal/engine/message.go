package engine

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

const (
	// maxMessage is the size of the buffers of Godot's debugger.
	maxMessage = 8 << 20
	// mainThread is the number of Godot's main thread.
	mainThread = 1
	// nameOffset is where a message's name has its length: after the headers of the array and of the string.
	nameOffset = 12
)

// A message is an encoded Array of a name, a thread's number and an Array of data.
// Godot's debugger sends these, and the add-on's parent.gd does the same.
type message []byte

func newMessage(name string, thread int64, data ...any) message {
	encoded, _ := variant.Marshal([]any{name, thread, append([]any{}, data...)}) // Strings, numbers and bools always encode.
	return encoded
}

// readMessage takes no byte beyond the message.
func readMessage(from io.Reader) (message, error) {
	var size uint32
	if err := binary.Read(from, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	if size > maxMessage {
		return nil, fmt.Errorf("a message of %d bytes is too large", size)
	}
	content, err := io.ReadAll(io.LimitReader(from, int64(size)))
	if err == nil && len(content) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	return content, err
}

func (m message) writeTo(to io.Writer) error {
	_, err := to.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(m))), m...))
	return err
}

// name decodes nothing else, since a debugger's data may hold types that package variant refuses.
func (m message) name() string {
	if len(m) < nameOffset+4 {
		return ""
	}
	text := m[nameOffset+4:]
	return string(text[:min(int64(binary.LittleEndian.Uint32(m[nameOffset:])), int64(len(text)))])
}

// field returns an element of a message's data, or zero if that is missing or of another type.
func field[T any](data []any, index int) (value T) {
	if index < len(data) {
		value, _ = data[index].(T)
	}
	return value
}

func (m message) thread() int64 { return field[int64](m.parts(), 1) }
func (m message) data() []any   { return field[[]any](m.parts(), 2) }

func (m message) parts() (parts []any) {
	_ = variant.Unmarshal(m, &parts) // What cannot be decoded has no fields.
	return parts
}
