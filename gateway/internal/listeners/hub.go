// Package listeners gets pushes to the sockets that listen on one gateway. One call
// to the authserver follows the pushes of all, and none is made while nobody listens.
package listeners

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// callPatience is how long an authserver may take, before another is tried.
	callPatience = 2 * time.Second
	retryAfter   = 200 * time.Millisecond
	// reportGap keeps a stream of leavers from causing a report each.
	reportGap = 250 * time.Millisecond
)

// Hub is safe for concurrent use.
type Hub struct {
	auth *service.Client
	// id is new at each start.
	id    string
	life  context.Context
	end   context.CancelFunc
	loops sync.WaitGroup
	left  chan struct{}

	mu sync.Mutex
	// following and reporting say that each loop runs. They end when nobody listens.
	following, reporting bool
	// cursor is how far every listener has been given its pushes.
	cursor    int64
	newest    int64
	byNumber  map[int64]*Listener
	byAccount map[int64][]*Listener
}

// NewHub returns a Hub that has started nothing.
func NewHub(auth *service.Client) *Hub {
	h := &Hub{
		auth: auth, id: rand.Text(), left: make(chan struct{}, 1),
		byNumber: map[int64]*Listener{}, byAccount: map[int64][]*Listener{},
	}
	h.life, h.end = context.WithCancel(context.Background())
	return h
}

// Close ends the Hub, after its listeners. The authserver keeps them for some
// seconds, so a game that moves to another gateway is never seen offline.
func (h *Hub) Close() {
	h.end()
	h.loops.Wait()
}

// follow hands out each push, for as long as anyone listens.
func (h *Hub) follow(cursor int64) {
	for h.life.Err() == nil && h.goesOn(&h.following) {
		ctx, cancel := context.WithTimeout(h.life, service.PushesWait+callPatience)
		page, err := service.AwaitPushes.Repeat(ctx, h.auth, service.PushesRequest{After: &cursor})
		cancel()
		if err != nil {
			h.pause(retryAfter)
			continue
		}
		h.handOut(page)
		cursor = page.Cursor
	}
}

// goesOn reports whether anyone listens, and if not notes that a loop ends.
func (h *Hub) goesOn(loop *bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	*loop = len(h.byNumber) > 0
	return *loop
}

func (h *Hub) handOut(page service.PushPage) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if page.Lost {
		for _, listener := range h.byNumber {
			listener.stop()
		}
	}
	for _, push := range page.Pushes {
		for _, account := range push.To {
			for _, listener := range h.byAccount[account] {
				listener.add(push.Push)
			}
		}
	}
	h.cursor = page.Cursor
}

// report keeps the authserver's list of listeners equal to the Hub's.
func (h *Hub) report() {
	for h.life.Err() == nil {
		select {
		case <-h.left:
		case <-time.After(service.ListenersInterval - reportGap):
		case <-h.life.Done():
		}
		h.pause(reportGap)
		report, started := h.listeners()
		ctx, cancel := context.WithTimeout(h.life, callPatience)
		ended, err := service.KeepListeners.Repeat(ctx, h.auth, report)
		cancel()
		if err == nil && !h.takeReply(report, ended, started) {
			return
		}
	}
}

// listeners also returns those of the report that the authserver must know by now.
func (h *Hub) listeners() (report service.ListenerReport, started map[int64]*Listener) {
	h.mu.Lock()
	defer h.mu.Unlock()
	report, started = service.ListenerReport{Gateway: h.id, Newest: h.newest}, make(map[int64]*Listener, len(h.byNumber))
	for number, listener := range h.byNumber {
		if report.Numbers = append(report.Numbers, number); listener.started {
			started[number] = listener
		}
	}
	return report, started
}

// takeReply reports whether the authserver may still have a listener of this Hub.
func (h *Hub) takeReply(report service.ListenerReport, ended service.EndedListeners, started map[int64]*Listener) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, number := range ended.Numbers {
		if listener := started[number]; listener != nil {
			listener.stop()
		}
	}
	h.reporting = len(report.Numbers) > 0 || h.newest != report.Newest
	return h.reporting
}

func (h *Hub) pause(span time.Duration) {
	select {
	case <-time.After(span):
	case <-h.life.Done():
	}
}
