package client

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	silenceTimeout = 10 * time.Second
	ackInterval    = 150 * time.Millisecond
	// upkeepInterval is how often a Player that sends nothing sees to its pings and ACKs.
	upkeepInterval = 100 * time.Millisecond
)

// read runs for as long as one socket does.
func (p *Player) read(conn *websocket.Conn) {
	if !p.options.Paced {
		done := make(chan struct{})
		defer close(done)
		go p.keepUp(conn, done)
	}
	var frame bytes.Buffer
	for p.takeFrame(conn, &frame, readFrame(conn, &frame)) {
		frame.Reset()
	}
}

func readFrame(conn *websocket.Conn, frame *bytes.Buffer) error {
	_ = conn.SetReadDeadline(time.Now().Add(silenceTimeout)) // If the socket is closed, the read says so.
	_, content, err := conn.NextReader()
	if err == nil {
		_, err = frame.ReadFrom(content)
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code == wire.CloseStatus {
		return &fault.Error{Code: closed.Text, Message: "the server closed the socket"}
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	return nil
}

// takeFrame reports whether conn is to be read further.
func (p *Player) takeFrame(conn *websocket.Conn, frame *bytes.Buffer, err error) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conn != conn || p.ended != nil {
		return false
	}
	if err == nil {
		p.count(frame.Len(), 0)
		err = p.world.Read(frame.Bytes(), p.takeRecord)
	}
	if err != nil {
		p.end(err)
	}
	p.wake()
	return p.ended == nil
}

func (p *Player) count(in, out int) {
	p.stats.BytesIn += int64(in)
	p.stats.BytesOut += int64(out)
	if p.options.OnTraffic != nil {
		p.options.OnTraffic(in, out)
	}
}

func (p *Player) takeRecord(record *wire.ServerRecord) {
	switch record.Type {
	case wire.ServerGoodbye:
		p.end(record.Goodbye)
	case wire.ServerWelcome:
		p.welcome, p.welcomed = *record.Welcome, true
		p.resend()
	case wire.ServerTick:
		p.stats.Snapshots++
		p.ackIsOwed = true
	case wire.ServerPong:
		if roundTrip, known := p.clock.take(record.Pong); known && p.options.OnRoundTrip != nil {
			p.options.OnRoundTrip(roundTrip)
		}
	case wire.ServerAck:
		p.mail.acknowledge(record.Received)
	case wire.ServerMessage:
		p.takeMessage(record.Message)
	default:
	}
	if p.options.OnRecord != nil {
		p.options.OnRecord(&p.world, record)
	}
}

func (p *Player) keepUp(conn *websocket.Conn, done <-chan struct{}) {
	ticker := time.NewTicker(upkeepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-done:
			return
		}
		p.mu.Lock()
		// What is due rides on the caller's frames, if those come often enough.
		if p.conn == conn && time.Since(p.lastWrite) >= upkeepInterval*3/4 {
			if frame := p.appendDue(p.frame[:0]); len(frame) > 0 {
				_ = p.write(frame) // The reader reports a lost socket.
			}
		}
		p.mu.Unlock()
	}
}

func (p *Player) appendDue(frame []byte) []byte {
	if p.ackIsOwed && time.Since(p.lastAck) >= ackInterval {
		p.ackIsOwed, p.lastAck = false, time.Now()
		frame = wire.AppendClientAck(frame, p.world.Tick, p.mail.received)
	}
	if p.clock.pingIsDue() {
		frame = p.clock.appendPing(frame)
	}
	return frame
}

// play writes records that only a welcomed socket may carry.
func (p *Player) play(frame []byte) error {
	if p.ended == nil && !p.welcomed {
		return ErrLost
	}
	p.frame = p.appendDue(frame)
	return p.write(p.frame)
}

// write leaves a failed socket to the reader, which may still find a goodbye on it.
func (p *Player) write(frame []byte) error {
	if p.ended != nil {
		return p.ended
	}
	p.lastWrite = time.Now()
	p.count(0, len(frame))
	_ = p.conn.SetWriteDeadline(p.lastWrite.Add(silenceTimeout)) // It only stores the time.
	if err := p.conn.WriteMessage(websocket.BinaryMessage, frame); err != nil {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	return nil
}
