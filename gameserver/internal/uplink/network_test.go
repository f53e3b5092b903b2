package uplink_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"sync"
	"time"
)

// mishap is what happens to one call on its way. The zero value is nothing.
type mishap struct {
	// slow holds the call up, and slowReply its answer.
	slow, slowReply time.Duration
	// lost fails the call before it arrives, and lostReply after it has taken effect.
	lost, lostReply bool
	// garbled makes the authserver refuse the call's body, as one of another version might.
	garbled bool
	// echo, if set, delivers a copy of the call that much later, with nobody listening.
	echo time.Duration
	// failed, if set, is told that the authserver could not carry the call out.
	failed func()
}

// network stands between one game server and the authserver.
type network struct {
	authserver http.Handler
	underWay   sync.WaitGroup

	mu   sync.Mutex
	cut  bool
	fate func(call string) mishap
}

func (n *network) setCut(cut bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cut = cut
}

// setFate decides the mishap of each later call, one at a time.
func (n *network) setFate(fate func(call string) mishap) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.fate = fate
}

// once has the next call of that name meet a mishap.
func (n *network) once(name string, next mishap) {
	n.setFate(func(call string) (m mishap) {
		if call == name {
			m, next = next, mishap{}
		}
		return m
	})
}

func (n *network) draw(call string) mishap {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.cut {
		return mishap{lost: true}
	}
	if n.fate == nil {
		return mishap{}
	}
	return n.fate(call)
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	m := n.draw(path.Base(r.URL.Path))
	deliver := func() *httptest.ResponseRecorder {
		// A call that is on its way arrives whether or not its caller still waits.
		copied := r.Clone(context.WithoutCancel(r.Context()))
		copied.Body = io.NopCloser(bytes.NewReader(body))
		reply := httptest.NewRecorder()
		n.authserver.ServeHTTP(reply, copied)
		if reply.Code == http.StatusInternalServerError && m.failed != nil {
			m.failed()
		}
		return reply
	}
	if m.garbled {
		body = []byte("?")
	}
	if m.echo > 0 {
		n.underWay.Go(func() {
			time.Sleep(m.echo)
			deliver()
		})
	}
	if err != nil || m.lost {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	answered := make(chan *httptest.ResponseRecorder, 1)
	n.underWay.Go(func() {
		time.Sleep(m.slow)
		reply := deliver()
		time.Sleep(m.slowReply)
		answered <- reply
	})
	select {
	case <-r.Context().Done():
	case reply := <-answered:
		n.mu.Lock()
		cut := n.cut
		n.mu.Unlock()
		if m.lostReply || cut {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	}
}
