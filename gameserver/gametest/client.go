package gametest

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Client is a player's end of a room under test.
type Client struct {
	// Player is the server's side of this client.
	Player *gameserver.Player

	room      *Room
	character int64
	conn      *conn
	pilot     *pilot.Pilot
	input     Input
	requests  int64
}

// Ready says that the scene has loaded, and runs a tick. In a level with no
// spawn point it also places the player, at the origin.
func (c *Client) Ready() {
	c.room.t.Helper()
	c.push(seat.Input{Kind: seat.Ready})
	if len(c.room.Level().Spawns) == 0 && c.Player.Position() == (gameserver.Vec{}) {
		c.Player.Teleport(gameserver.Vec{})
	}
	c.room.Tick(1)
}

// Leave ends the connection, and runs the tick in which the player is saved.
func (c *Client) Leave() {
	c.room.t.Helper()
	c.push(seat.Input{Kind: seat.Gone})
	c.room.Tick(1)
	// A room with large saves stores them a few ticks later.
	for c.room.open && c.conn.goodbye != nil && c.room.store.holders[c.Player.Account()] == c {
		c.room.Tick(1)
	}
}

// SetStalled holds up all that the client sends, as a bad link does, or lets it through again.
func (c *Client) SetStalled(stalled bool) { c.conn.stalled = stalled }

// Goodbye returns the *gameserver.Error that ended the connection, or nil.
func (c *Client) Goodbye() error {
	if c.conn.goodbye == nil {
		return nil
	}
	return &gameserver.Error{Code: c.conn.goodbye.Code, Message: c.conn.goodbye.Message}
}

// Destination returns where the game sent the player, or empty strings.
func (c *Client) Destination() (level, spawn string) {
	for _, transfer := range Received[wire.Transfer](c, wire.MoveNote) {
		return transfer.Level, transfer.Ticket
	}
	return "", ""
}

// Send is GDScript's send(). The room takes the message in its next tick.
func (c *Client) Send(name string, value any) {
	c.room.t.Helper()
	c.pushMessage(wire.Message{Kind: wire.Note, Name: name}, value)
}

// requestTimeout is the add-on's.
const requestTimeout = 15 * time.Second

// Request is GDScript's request(). It runs ticks until the answer comes, for up to 15 s of the room's time.
// A refusal is a *gameserver.Error.
func Request[Out any](c *Client, name string, value any) (reply Out, err error) {
	c.room.t.Helper()
	c.requests++
	c.pushMessage(wire.Message{Kind: wire.Request, RequestID: c.requests, Name: name}, value)
	for range requestTimeout / gameserver.TickInterval {
		before := len(c.conn.messages)
		c.room.Tick(1)
		for _, message := range c.conn.messages[before:] {
			switch {
			case message.RequestID != c.requests:
			case message.Kind == wire.Failure:
				return reply, &gameserver.Error{Code: message.Name, Message: string(message.Body)}
			default:
				return decode[Out](c, message.Body), nil
			}
		}
		if c.Goodbye() != nil {
			break
		}
	}
	if c.Goodbye() == nil {
		c.room.t.Fatalf("the request %q got no answer; while a client is stalled, use Send", name)
	}
	return reply, c.Goodbye()
}

// Received returns the values of the messages of one name that the client has got,
// oldest first. Here and in the other generic functions, a value that does not fit the type fails the test.
func Received[T any](c *Client, name string) (values []T) {
	c.room.t.Helper()
	for _, message := range c.conn.messages {
		if message.Kind == wire.Note && message.Name == name {
			values = append(values, decode[T](c, message.Body))
		}
	}
	return values
}

// Events returns the values of an entity's events of one name that the client has got.
func Events[T any](c *Client, entity *gameserver.Entity, name string) (values []T) {
	c.room.t.Helper()
	for _, event := range c.conn.events {
		if event.entity == entity.ID() && event.Name == name {
			values = append(values, decode[T](c, event.Value))
		}
	}
	return values
}

// Property returns an entity's property as the client knows it. It is false if
// the client does not see the entity, or was not sent the property.
func Property[T any](c *Client, entity *gameserver.Entity, name string) (value T, known bool) {
	c.room.t.Helper()
	seen := c.conn.mirror.Find(entity.ID())
	if seen == nil || seen.Properties[name] == nil {
		return value, false
	}
	return decode[T](c, seen.Properties[name]), true
}

// Sees returns where the client has an entity, and whether it is in view at all.
func (c *Client) Sees(entity *gameserver.Entity) (position gameserver.Vec, inView bool) {
	seen := c.conn.mirror.Find(entity.ID())
	if seen == nil {
		return position, false
	}
	return c.conn.mirror.Position(seen), true
}

func (c *Client) push(input seat.Input) {
	input.At = c.room.Now().UnixMicro()
	c.conn.inputs = append(c.conn.inputs, input)
}

func (c *Client) pushMessage(message wire.Message, value any) {
	c.room.t.Helper()
	var err error
	if message.Body, err = variant.Marshal(value); err != nil {
		c.room.t.Fatal(err)
	}
	c.push(seat.Input{Kind: seat.Message, Message: message})
}

func decode[T any](c *Client, body []byte) (value T) {
	c.room.t.Helper()
	if err := variant.Unmarshal(body, &value); err != nil {
		c.room.t.Fatalf("the value does not fit a %T: %v", value, err)
	}
	return value
}
