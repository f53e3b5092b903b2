package frames

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Replay sends a recording's client frames to a server, and fails the test unless
// that says all that the recorded server said. Each frame waits for the answers and
// the tick that came before it, and is changed only in its tokens and tickets.
func Replay(tb testing.TB, events []Event, server string) {
	tb.Helper()
	r := &replay{tb: tb, server: server, sockets: map[int]*socket{}}
	for _, event := range events {
		if err := r.play(event); err != nil {
			tb.Fatalf("%.200s\n%v", event, err)
		}
	}
	if err := r.catchUp(nil); err != nil {
		tb.Error(err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if missing := r.missing(); missing != "" {
		tb.Errorf("today's server no longer says (-) what the old client relies on:\n%s", missing)
	}
}

type replay struct {
	tb      testing.TB
	server  string
	mu      sync.Mutex
	sockets map[int]*socket
	keptUp  time.Time
}

type socket struct {
	conn      *websocket.Conn
	then, now heard
	// ended is why nothing more will come, or nil.
	ended error
	// isPlaying holds from the first play frame until a LEAVE.
	isPlaying    bool
	acknowledged int64
}

func (r *replay) play(event Event) error {
	s := r.sockets[event.Socket]
	if event.Verb == FromServer {
		return s.then.take(event)
	}
	if err := r.catchUp(s); err != nil {
		return err
	}
	switch event.Verb {
	case Open:
		return r.open(event)
	case Get:
		return r.compareGeometry(event)
	case Cut:
		return s.conn.Close()
	}
	if asked := event.call(); asked.Operation == "search" || asked.Operation == "find_match" {
		r.mu.Lock()
		s.then.searches[*asked.ID], s.now.searches[*asked.ID] = true, true
		r.mu.Unlock()
	}
	// A write may fail after a goodbye. Any other failure shows as a missing answer.
	if event.IsText() {
		_ = s.conn.WriteMessage(websocket.TextMessage, r.renew(event.Data, asIs))
	} else {
		r.send(s, r.renew(event.Data, withLength))
	}
	return nil
}

// send passes on a play frame. Its ACKs count no more messages than came, since a lobby's are not always as many.
func (r *replay) send(s *socket, frame []byte) {
	r.mu.Lock()
	var sent []byte
	for len(frame) > 0 {
		var record wire.ClientRecord
		rest, _ := wire.DecodeClient(frame, &record) // The server names what is malformed.
		encoded := frame[:len(frame)-len(rest)]
		switch record.Type {
		case wire.ClientAck:
			s.acknowledged = min(record.Received, cmp.Or(s.now.lastMessage, record.Received))
			encoded = wire.AppendClientAck(nil, int64(record.Tick), s.acknowledged)
		case wire.ClientResume:
			s.acknowledged = record.Received
		default:
		}
		s.isPlaying = record.Type != wire.ClientLeave
		sent, frame = append(sent, encoded...), rest
	}
	r.mu.Unlock()
	_ = s.conn.WriteMessage(websocket.BinaryMessage, sent)
}

// keepUp pings and acknowledges today's ticks, as a client does while it waits. The recorded ticks may
// be seconds away from them, and a server sends nothing to a client that seems so far behind.
func (r *replay) keepUp() {
	if time.Since(r.keptUp) < 250*time.Millisecond {
		return
	}
	r.keptUp = time.Now()
	for _, s := range r.sockets {
		frame := wire.AppendPing(nil, 0, 0)
		r.mu.Lock()
		if s.now.world.Tick > 0 {
			frame = wire.AppendClientAck(frame, s.now.world.Tick, s.acknowledged)
		}
		r.mu.Unlock()
		if s.isPlaying {
			_ = s.conn.WriteMessage(websocket.BinaryMessage, frame)
		}
	}
}

func (r *replay) open(event Event) error {
	conn, err := dial(r.server, string(r.renew([]byte(event.Path), asIs)))
	if err != nil {
		return err
	}
	s := &socket{conn: conn, then: newHeard(), now: newHeard()}
	r.sockets[event.Socket] = s
	r.tb.Cleanup(func() { _ = conn.Close() })
	go func() {
		for err := error(nil); err == nil; {
			var data []byte
			_, data, err = conn.ReadMessage()
			r.mu.Lock()
			if err == nil {
				err = s.now.take(Event{Data: data})
			}
			if err == nil {
				err = s.now.goodbye
			}
			s.ended = err
			r.mu.Unlock()
		}
	}()
	return nil
}

// catchUp waits until the server is as far as the recorded one was. The next frame is for own, if any.
func (r *replay) catchUp(own *socket) (err error) {
	caughtUp := r.await(func() bool {
		for number, s := range r.sockets {
			if s.now.answers < s.then.answers {
				if s.ended != nil {
					err = fmt.Errorf("socket %d ended early: %w\n%s", number, s.ended, r.missing())
				}
				return err != nil
			}
		}
		return own == nil || own.ended != nil || own.now.world.Tick >= own.then.world.Tick
	})
	if !caughtUp {
		r.mu.Lock()
		defer r.mu.Unlock()
		return fmt.Errorf("today's server did not say:\n%s", r.missing())
	}
	return err
}

// await is testkit.Eventually, except that the caller says what was missing.
func (r *replay) await(condition func() bool) bool {
	poll := time.NewTicker(2 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(testkit.Patience); time.Now().Before(deadline); <-poll.C {
		r.mu.Lock()
		holds := condition()
		r.mu.Unlock()
		if holds {
			return true
		}
		r.keepUp()
	}
	return false
}

func (r *replay) missing() string {
	var text strings.Builder
	for number, s := range r.sockets {
		if then, now := s.then.summary(), s.now.summary(); len(then.Without(now)) > 0 {
			fmt.Fprintf(&text, "on socket %d:\n%s%s", number, then.Without(now).Marked("-"), now.Without(then).Marked("+"))
		}
	}
	return text.String()
}

// renew puts in the texts that today's server chose in place of the recorded one's.
func (r *replay) renew(data []byte, encode func(string) []byte) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.sockets {
		for path, old := range s.then.chosen {
			if fresh, known := s.now.chosen[path]; known && old != "" {
				data = bytes.ReplaceAll(data, encode(old), encode(fresh))
			}
		}
	}
	return data
}

func asIs(text string) []byte { return []byte(text) }

func withLength(text string) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(text))), text...)
}

// compareGeometry inflates both, since another zlib may pack the same bytes otherwise.
func (r *replay) compareGeometry(event Event) error {
	packed, err := fetch(r.server, string(r.renew([]byte(event.Path), asIs)))
	if err != nil {
		return err
	}
	var inflated [2][]byte
	for i, geometry := range [][]byte{event.Data, packed} {
		reader, err := zlib.NewReader(bytes.NewReader(geometry[min(4, len(geometry)):]))
		if err == nil {
			inflated[i], err = io.ReadAll(reader)
		}
		if err != nil {
			return fmt.Errorf("%.80q is no geometry: %w", geometry, err)
		}
	}
	if !bytes.Equal(inflated[0], inflated[1]) {
		return fmt.Errorf("the level's geometry has changed for this version of the step:\n%.600q\n%.600q", inflated[0], inflated[1])
	}
	return nil
}
