package main

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// listenQueue is how many connections Godot's listener holds before it drops one.
const listenQueue = 8

// tutorialWalker reports its state as the tutorial does.
type tutorialWalker struct {
	*bots.Walker
	start time.Time
}

func newTutorialWalker(walk bots.Walk, bot *bots.Bot) tutorialWalker {
	return tutorialWalker{walk.Start(bot.Number, 2), time.Now()}
}

func (w tutorialWalker) state() []byte {
	now := time.Since(w.start)
	w.Advance(now.Microseconds())
	state, _ := variant.MarshalFlat(struct { // Both fields can be encoded.
		Time     int64    `json:"T"`
		Position geom.Vec `json:"P"`
	}{now.Milliseconds() + 1, w.Position})
	return state
}

// tutorialClient is a full bot of any baseline.
type tutorialClient struct {
	tutorialWalker
	bot  *bots.Bot
	conn *websocket.Conn
}

func joinBaseline(url string, walk bots.Walk) (full, light bots.Join) {
	queue := make(chan struct{}, listenQueue)
	return func(ctx context.Context, bot *bots.Bot) (bots.Connection, error) {
		queue <- struct{}{}
		defer func() { <-queue }()
		conn, _, err := bot.Dialer.DialContext(ctx, url, nil) //nolint:bodyclose // An upgrade has no body.
		if err != nil {
			return nil, err
		}
		return &tutorialClient{newTutorialWalker(walk, bot), bot, conn}, nil
	}, joinBaselineLightly(url, walk, queue)
}

func (c *tutorialClient) Send() {
	state := c.state()
	if c.conn.WriteMessage(websocket.BinaryMessage, state) != nil {
		_ = c.conn.Close()
		return
	}
	c.bot.Traffic(0, len(state))
}

// Wait reads no more of a world than its count of keys, so that the load's own work hides no server's.
func (c *tutorialClient) Wait(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { _ = c.conn.Close() })()
	var head [8]byte
	for {
		_, content, err := c.conn.NextReader()
		if err != nil {
			return err
		}
		if _, err := io.ReadFull(content, head[:]); err != nil {
			return err
		}
		rest, err := drain(content)
		if err != nil {
			return err
		}
		// One key is the time. The floor's message is all zeros, and so holds nobody.
		c.bot.Snapshot(max(0, int(binary.LittleEndian.Uint32(head[4:]))-1))
		c.bot.Traffic(len(head)+rest, 0)
	}
}

// scratch is larger than the buffer of io.Discard, so that a world takes one read.
var scratch = sync.Pool{New: func() any { return new([256 << 10]byte) }}

func drain(content io.Reader) (size int, err error) {
	buffer, _ := scratch.Get().(*[256 << 10]byte)
	defer scratch.Put(buffer)
	for err == nil {
		var count int
		count, err = content.Read(buffer[:])
		size += count
	}
	if errors.Is(err, io.EOF) {
		return size, nil
	}
	return size, err
}

func (c *tutorialClient) Leave(context.Context) { _ = c.conn.Close() }
