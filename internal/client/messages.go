package client

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// mail holds the messages of both directions.
type mail struct {
	sent, received, requests int64
	unacknowledged, unread   []wire.Message
	// answers has a key for each request that is awaited.
	answers map[int64]*wire.Message
}

func (m *mail) acknowledge(count int64) {
	m.unacknowledged = slices.DeleteFunc(m.unacknowledged, func(message wire.Message) bool { return message.Number <= count })
}

// resend follows each WELCOME. A write that fails is made again after the next.
func (p *Player) resend() {
	if p.ready {
		_ = p.write(wire.AppendReady(nil))
	}
	p.mail.acknowledge(p.welcome.Received)
	for _, message := range p.mail.unacknowledged {
		_ = p.write(wire.AppendMessage(nil, message))
	}
}

func (p *Player) takeMessage(message wire.Message) {
	m := &p.mail
	if m.received++; message.Number != m.received {
		p.end(fault.BadFrame.New("the server sent message %d where %d was due", message.Number, m.received))
		return
	}
	p.ackIsOwed = true
	_, awaited := m.answers[message.RequestID]
	switch {
	case awaited:
		message.Body = bytes.Clone(message.Body)
		m.answers[message.RequestID] = new(message)
	case message.Name == wire.MoveNote:
		if err := variant.Unmarshal(message.Body, &p.transfer); err != nil {
			p.end(err)
		}
	case !p.options.DropMessages:
		message.Body = bytes.Clone(message.Body)
		m.unread = append(m.unread, message)
	}
}

// Post numbers a message and sends it. While the socket is lost, it waits for Resume.
func (p *Player) Post(message wire.Message) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mail.sent++
	message.Number = p.mail.sent
	p.mail.unacknowledged = append(p.mail.unacknowledged, message)
	if err := p.play(wire.AppendMessage(p.frame[:0], message)); !errors.Is(err, ErrLost) {
		return err
	}
	return nil
}

// Acknowledged returns how many messages the server has confirmed.
func (p *Player) Acknowledged() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.mail.sent - int64(len(p.mail.unacknowledged))
}

// Send sends a note.
func (p *Player) Send(name string, value any) error {
	return p.postValue(wire.Message{Kind: wire.Note, Name: name}, value)
}

func (p *Player) postValue(message wire.Message, value any) (err error) {
	marshal := variant.Marshal
	if wire.Space(p.Welcome().Dimensions) == wire.Flat {
		marshal = variant.MarshalFlat
	}
	if message.Body, err = marshal(value); err != nil {
		return err
	}
	return p.Post(message)
}

// Request calls a handler, and decodes its reply unless reply is nil.
func (p *Player) Request(ctx context.Context, name string, value, reply any) error {
	id := p.expectAnswer()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.mail.answers, id)
	}()
	if err := p.postValue(wire.Message{Kind: wire.Request, RequestID: id, Name: name}, value); err != nil {
		return err
	}
	var answer *wire.Message
	err := p.await(ctx, func() bool {
		answer = p.mail.answers[id]
		return answer != nil
	})
	switch {
	case err != nil:
		return err
	case answer.Kind == wire.Failure:
		return &fault.Error{Code: answer.Name, Message: string(answer.Body)}
	case reply == nil:
		return nil
	default:
		return variant.Unmarshal(answer.Body, reply)
	}
}

func (p *Player) expectAnswer() (id int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mail.answers == nil {
		p.mail.answers = map[int64]*wire.Message{}
	}
	p.mail.requests++
	p.mail.answers[p.mail.requests] = nil
	return p.mail.requests
}

// Receive takes the oldest message that answers no Request.
func (p *Player) Receive(ctx context.Context) (wire.Message, error) {
	return p.take(ctx, func(wire.Message) bool { return true })
}

// ReceiveNote takes the oldest note of a name, and decodes it unless value is nil.
func (p *Player) ReceiveNote(ctx context.Context, name string, value any) error {
	note, err := p.take(ctx, func(message wire.Message) bool { return message.Kind == wire.Note && message.Name == name })
	if err != nil || value == nil {
		return err
	}
	return variant.Unmarshal(note.Body, value)
}

func (p *Player) take(ctx context.Context, wanted func(wire.Message) bool) (message wire.Message, err error) {
	err = p.await(ctx, func() bool {
		at := slices.IndexFunc(p.mail.unread, wanted)
		if at >= 0 {
			message = p.mail.unread[at]
			p.mail.unread = slices.Delete(p.mail.unread, at, at+1)
		}
		return at >= 0
	})
	return message, err
}
