package gametest

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// conn is a connection with no socket. It decodes what the room writes.
type conn struct {
	t        testing.TB
	inputs   []seat.Input
	welcome  wire.Welcome
	mirror   wire.Mirror
	messages []wire.Message
	events   []event
	moves    [][]byte
	goodbye  *fault.Error
	stalled  bool
}

type event struct {
	entity int64
	wire.Property
}

func (c *conn) Next() *seat.Input {
	if len(c.inputs) == 0 || c.stalled || c.goodbye != nil {
		return nil
	}
	input := &c.inputs[0]
	c.inputs = c.inputs[1:]
	return input
}

func (c *conn) Welcome(welcome wire.Welcome) {
	c.welcome = welcome
	c.Flush(0, wire.AppendWelcome(nil, welcome))
}

func (c *conn) Send(message wire.Message) {
	if c.goodbye == nil {
		c.messages = append(c.messages, message)
	}
}

func (c *conn) Flush(_ int64, snapshot []byte) {
	if err := c.mirror.Read(snapshot, c.keep); err != nil {
		c.t.Errorf("the room wrote a bad frame: %v", err)
	}
}

func (c *conn) keep(record *wire.ServerRecord) {
	switch record.Type {
	case wire.ServerEvent:
		value := wire.Property{Name: record.Property.Name, Value: bytes.Clone(record.Property.Value)}
		c.events = append(c.events, event{c.mirror.InSlot(record.Slot).ID, value})
	case wire.ServerMove:
		c.moves = append(c.moves, bytes.Clone(record.Payload))
	default:
	}
}

func (c *conn) End(why *fault.Error) {
	if c.goodbye == nil {
		c.goodbye = why
	}
}

func (*conn) Behind() bool           { return false }
func (*conn) Latency() time.Duration { return 0 }
