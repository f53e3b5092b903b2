// Package upstream finds the game server that a play socket is for.
package upstream

import (
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// maxKnown bounds the addresses of servers that went and were never asked for again.
	maxKnown = 10_000
	// lookupTimeout applies when there is a known address to fall back on.
	lookupTimeout = 2 * time.Second
)

// Servers finds game servers by their id in the directory.
type Servers struct {
	directory *service.Client

	mu    sync.Mutex
	known map[string]*url.URL
}

// NewServers returns a Servers that asks directory.
func NewServers(directory *service.Client) *Servers {
	return &Servers{directory: directory, known: map[string]*url.URL{}}
}

// Find returns a server's address. While the directory is down it returns the
// last one known, so that players can still resume.
func (s *Servers) Find(ctx context.Context, id string) (*url.URL, error) {
	s.mu.Lock()
	last := s.known[id]
	s.mu.Unlock()
	if last != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, lookupTimeout)
		defer cancel()
	}
	found, err := service.FindServer.Repeat(ctx, s.directory, service.FindServerRequest{Server: id})
	if err != nil {
		if last != nil && !fault.ServerNotFound.Is(err) {
			return last, nil
		}
		return nil, err
	}
	address, err := url.Parse(found.Address)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.known) >= maxKnown {
		clear(s.known)
	}
	s.known[id] = address
	return address, nil
}
