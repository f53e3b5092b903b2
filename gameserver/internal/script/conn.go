package script

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// maxPacket is far above any turn's batch, and keeps a broken Godot from taking the server's memory.
const maxPacket = 256 << 20

// The names of the two messages that end a call.
const (
	returned = ""
	failed   = "!"
)

// message is a note if its number is zero, and else a call. It may also end a call.
type message struct {
	name   string
	number int64
	value  variant.Raw
}

// conn reads and writes packets: a length, and an Array with three items for each message.
type conn struct {
	reader  *bufio.Reader
	writer  io.Writer
	marshal func(any) ([]byte, error)
	queued  []any
	buffer  []byte
}

func newConn(stream io.ReadWriter, dimensions int) *conn {
	c := &conn{reader: bufio.NewReaderSize(stream, 32<<10), writer: stream, marshal: variant.Marshal}
	if dimensions == 2 {
		c.marshal = variant.MarshalFlat
	}
	return c
}

func (c *conn) queue(name string, number int64, value any) {
	c.queued = append(c.queued, name, number, value)
}

// exchange writes all that is queued, and waits for Godot's next packet.
func (c *conn) exchange() ([]message, error) {
	packet, err := c.marshal(c.queued)
	if err != nil {
		return nil, err
	}
	clear(c.queued)
	c.queued = c.queued[:0]
	c.buffer = append(binary.LittleEndian.AppendUint32(c.buffer[:0], uint32(len(packet))), packet...)
	if _, err := c.writer.Write(c.buffer); err != nil {
		return nil, err
	}
	return c.read()
}

func (c *conn) read() ([]message, error) {
	if _, err := io.ReadFull(c.reader, c.buffer[:4]); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint32(c.buffer)
	if size > maxPacket {
		return nil, fmt.Errorf("the script sent %d bytes at once, over the limit of %d; spread its messages over ticks", size, maxPacket)
	}
	c.buffer = append(c.buffer[:0], make([]byte, size)...)
	if _, err := io.ReadFull(c.reader, c.buffer); err != nil {
		return nil, err
	}
	var items []variant.Raw
	if err := variant.Unmarshal(c.buffer, &items); err != nil {
		return nil, err
	}
	if len(items) < 3 {
		return nil, errors.New("the add-on sent an empty packet")
	}
	messages := make([]message, len(items)/3)
	for i := range messages {
		m := &messages[i]
		if err := variant.Unmarshal(items[3*i], &m.name); err != nil {
			return nil, err
		}
		if err := variant.Unmarshal(items[3*i+1], &m.number); err != nil {
			return nil, err
		}
		m.value = items[3*i+2]
	}
	return messages, nil
}
