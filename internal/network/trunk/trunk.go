// Package trunk carries the play sockets of many players over one connection, from a gateway to a
// game server. Each socket is a Stream, with a credit of bytes of its own, so a slow one holds up no other.
//
//	t, err := trunk.Dial(conn, address) // the gateway
//	go t.Serve()
//	stream, err := t.Open(ctx, query)
//
//	t, err := trunk.Accept(w, r, func(stream *trunk.Stream, query string) { ... }) // the game server
//	t.Serve()
//
// The lock of a player's connection comes before a trunk's, and that of the trunk's own connection after it.
package trunk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// Window is the most bytes of one stream that are on their way, in each direction.
	Window = 128 << 10
	// MaxStreams keeps the goroutine that reads a trunk from filling its core.
	MaxStreams = 4096

	// flushDelay is how long FlushSoon waits for more. At flushSize, the other side is better off starting.
	flushDelay = time.Millisecond
	flushSize  = 16 << 10

	beatInterval = time.Second
	// silentBeats ends a trunk before its players give up on their sockets, so they resume over a new one.
	silentBeats = 8
	// idleBeats is how long a gateway keeps a trunk with no streams.
	idleBeats = 3

	maxNumber = math.MaxInt32 - Window
)

var (
	// ErrUnusable means that a trunk has ended or is full. Another may do.
	ErrUnusable = errors.New("the trunk takes no more streams")

	errLost = errors.New("the connection was lost")
	errDone = errors.New("the trunk is no longer needed")
)

// Trunk is one end of a trunk. Its methods are safe for concurrent use.
type Trunk struct {
	conn socket.Transport
	// accept is nil at the gateway's end.
	accept     func(stream *Stream, query string)
	quietBeats atomic.Int32

	// mu also guards the streams.
	mu sync.Mutex
	// streams holds each one until both sides have ended it.
	streams     map[uint32]*Stream
	mostStreams int
	lastID      uint32
	emptyBeats  int
	out         []byte
	// owesAnswer says that out holds more than data.
	owesAnswer, flushIsDue bool
	flusher                *time.Timer
	// cause is why the trunk ended, or nil.
	cause error
}

func newTrunk(conn socket.Transport, accept func(*Stream, string)) *Trunk {
	t := &Trunk{conn: conn, accept: accept, streams: map[uint32]*Stream{}}
	t.flusher = time.AfterFunc(time.Hour, t.Flush)
	t.flusher.Stop()
	return t
}

// Serve returns when the trunk has ended, and with it every stream. It returns the cause if streams were cut off.
func (t *Trunk) Serve() error {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		t.conn.Serve(&reader{Trunk: t})
	}()
	beats := time.NewTicker(beatInterval)
	defer beats.Stop()
	for {
		select {
		case <-beats.C:
			t.beat()
		case <-ended:
			return t.endStreams()
		}
	}
}

func (t *Trunk) beat() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.emptyBeats++; len(t.streams) > 0 {
		t.emptyBeats = 0
	}
	switch {
	case t.quietBeats.Add(1) > silentBeats:
		t.cut(fmt.Errorf("nothing came for %v", silentBeats*beatInterval))
	case t.accept == nil && t.emptyBeats >= idleBeats:
		t.cut(errDone)
	default:
		t.send(kindBeat, 0, nil)
		t.flush()
	}
}

func (t *Trunk) endStreams() (cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cut(errLost)
	for _, s := range t.streams {
		if !s.ended && !errors.Is(t.cause, errDone) {
			cause = t.cause
		}
		s.end(nil)
	}
	clear(t.streams)
	t.flusher.Stop()
	return cause
}

// Close ends the trunk, once what was written is sent.
func (t *Trunk) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.flush(); t.cause == nil {
		t.cause = errDone
		t.conn.Finish()
	}
}

// Cut ends the trunk at once.
func (t *Trunk) Cut(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cut(cause)
}

func (t *Trunk) cut(cause error) {
	if t.cause == nil {
		t.cause = cause
	}
	t.conn.Abort()
}

// Open returns a stream that the game server has taken. The server's refusal is a *fault.Error.
func (t *Trunk) Open(ctx context.Context, query string) (*Stream, error) {
	t.mu.Lock()
	if t.cause != nil || len(t.streams) >= MaxStreams || t.lastID == math.MaxUint32 {
		t.mu.Unlock()
		return nil, ErrUnusable
	}
	t.lastID++
	s := t.add(t.lastID)
	t.send(kindOpen, s.id, []byte(query[:min(len(query), maxPayload)]))
	t.flush()
	t.mu.Unlock()
	select {
	case <-s.taken:
		return s, nil
	case <-ctx.Done():
		s.Abort()
		return nil, ctx.Err()
	case <-s.done:
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if refusal := new(fault.Error); json.Unmarshal([]byte(s.refusal), refusal) == nil {
		return nil, refusal
	}
	return nil, ErrUnusable
}

func (t *Trunk) add(id uint32) *Stream {
	s := &Stream{trunk: t, id: id, taken: make(chan struct{}), done: make(chan struct{})}
	t.streams[id], t.emptyBeats = s, 0
	t.mostStreams = max(t.mostStreams, len(t.streams))
	return s
}

func (t *Trunk) send(kind byte, id uint32, payload []byte) {
	t.out = appendRecord(t.out, kind, id, payload)
	if t.owesAnswer = t.owesAnswer || kind != kindData; len(t.out) >= flushSize {
		t.flush()
	}
}

// Flush sends what the streams have written.
func (t *Trunk) Flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flush()
}

func (t *Trunk) flush() {
	// Credit keeps the backlog under this even if each record holds one byte, unless it is given for bytes that were never read.
	if len(t.out) > 0 && t.conn.Write(t.out) > (t.mostStreams+1)*(headerSize+1)*Window {
		t.cut(errors.New("the other side does not read"))
	}
	t.out, t.owesAnswer, t.flushIsDue = t.out[:0], false, false
}
