package gameserver

import (
	"cmp"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// handler owes the message a call of [Room.reply].
type handler func(p *Player, message wire.Message)

// Handle answers a client's request(name, value) and send(name, value). The
// value is decoded into In and checked against its validate tags first; one that
// does not fit, or holds NaN or infinity, gets the code "bad_request".
// The reply to a request is Out, or the error: see [Fail]. A later handler of the
// same name replaces an earlier one.
func Handle[In, Out any](room *Room, name string, answer func(*Player, In) (Out, error)) {
	mustBeName(name)
	room.handlers[name] = func(p *Player, message wire.Message) {
		if in, ok := valueOf[In](p, message); ok {
			out, err := answer(p, in)
			room.reply(p, message, out, err)
		}
	}
}

// valueOf decodes a client's value, or refuses the message.
func valueOf[In any](p *Player, message wire.Message) (in In, ok bool) {
	err := decodeChecked(message.Body, p.room.setup.Limits.MaxDepth, &in)
	if err != nil {
		p.room.reply(p, message, nil, refuse(fault.BadRequest, "%s: %v", message.Name, err))
	}
	return in, err == nil
}

// Listen is [Handle] for a message whose reply holds nothing.
func Listen[In any](room *Room, name string, take func(*Player, In) error) {
	Handle(room, name, func(p *Player, in In) (any, error) { return nil, take(p, in) })
}

// Send sends a message to this player. Messages arrive once each, in order.
func (p *Player) Send(name string, value any) { p.room.SendTo([]*Player{p}, name, value) }

// Broadcast sends a message to every player in the room.
func (r *Room) Broadcast(name string, value any) { r.SendTo(r.players, name, value) }

// SendTo sends a message to some players. It is encoded once.
func (r *Room) SendTo(players []*Player, name string, value any) {
	body, err := r.encodeMessage(name, value)
	if err != nil {
		r.logDropped("Send", name, err)
		return
	}
	message := wire.Message{Kind: wire.Note, Name: name, Body: body}
	for _, p := range players {
		p.conn.Send(message)
	}
}

func (p *Player) sendProtocolNote(name string, value any) {
	body, _ := variant.Marshal(value) // The protocol's own types always fit.
	p.conn.Send(wire.Message{Kind: wire.Note, Name: name, Body: body})
}

func (r *Room) dispatch(p *Player, message wire.Message) {
	handle, found := r.handlers[message.Name]
	switch {
	case message.Kind == wire.Packets:
		r.reply(p, message, nil, refuse(fault.UnknownMessage, "the level %q does not relay packets; join \"relay\" to use multiplayer_peer()", r.Level().Name))
	case !found:
		r.reply(p, message, nil, refuse(fault.UnknownMessage,
			"this room has no handler for %q; add func _request_%s(player) to the level's TickhallRoom, or call Handle in Go", message.Name, message.Name))
	default:
		handle(p, message)
	}
}

func (r *Room) reply(p *Player, message wire.Message, result any, err error) {
	reply := wire.Message{Kind: wire.Reply, RequestID: message.RequestID}
	switch {
	case err != nil:
		failure := r.forPlayer(err, "a handler failed", "message", message.Name)
		reply.Kind, reply.Name, reply.Body = wire.Failure, failure.Code, []byte(failure.Message)
	case message.Kind == wire.Request:
		if reply.Body, err = r.encodeMessage(message.Name, result); err != nil {
			r.logDropped("a reply", message.Name, err)
			r.reply(p, message, nil, refuse(fault.TooLarge, "%q was handled, but its reply cannot be sent: %v", message.Name, err))
			return
		}
	default:
		return
	}
	p.conn.Send(reply)
}

func (r *Room) encodeMessage(name string, value any) ([]byte, error) {
	body, err := r.encode(name, value)
	if limit := r.setup.Limits.MaxMessage; len(body) > limit {
		return nil, fmt.Errorf("it has %d bytes, over the limit of %d; send it in parts, or raise --max-server-message", len(body), limit)
	}
	return body, err
}

// encode writes a Vec as the vector type of the room's level. It fails on what a client's
// input may cause: a bad name, deep nesting or a number out of range. A type that Godot lacks is a bug, and panics.
func (r *Room) encode(name string, value any) ([]byte, error) {
	marshal := variant.Marshal
	if r.space == wire.Flat {
		marshal = variant.MarshalFlat
	}
	body, err := marshal(value)
	if variant.IsUnsupportedType(err) {
		panic(fmt.Sprintf("gameserver: the value of %q cannot be sent to Godot: %v", name, err))
	}
	return body, cmp.Or(err, checkName(name))
}
