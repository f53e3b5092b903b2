package proxy

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/network/trunk"
)

const (
	// askAgainAfter is how long a server that knows no trunks is not asked for one.
	askAgainAfter = time.Minute
	// openAttempts allows for a trunk that is found dead, and for one that fills meanwhile.
	openAttempts = 3
)

// ErrNoTrunk means that a server takes no trunk, so each socket needs a connection of its own. See Open.
var ErrNoTrunk = errors.New("the game server takes no trunk")

// Trunks keeps a trunk to each game server that has players of this gateway.
type Trunks struct {
	life    context.Context
	log     *slog.Logger
	dialing singleflight.Group
	poller  socket.Poller
	open    atomic.Int64
	// filling has the *trunk.Trunk that takes the new streams of each address, and declined the addresses that know none.
	filling, declined sync.Map
}

// NewTrunks returns trunks that are cut when life ends.
func NewTrunks(life context.Context, log *slog.Logger) *Trunks { return &Trunks{life: life, log: log} }

// Len returns how many trunks are open.
func (t *Trunks) Len() int { return int(t.open.Load()) }

// Batched returns how many players' sockets are read in batches.
func (t *Trunks) Batched() int { return t.poller.Len() }

// Join passes bytes between a player's upgraded connection and their stream, until either ends.
func (t *Trunks) Join(conn net.Conn, stream *trunk.Stream, toServer, toPlayer trunk.Counter) {
	player := socket.NewTransport(conn, &t.poller)
	defer context.AfterFunc(t.life, player.Abort)()
	trunk.Join(player, stream, toServer, toPlayer)
}

// Open returns a stream to the game server at address. The server's own refusal is a *fault.Error.
func (t *Trunks) Open(ctx context.Context, address *url.URL, query string) (stream *trunk.Stream, err error) {
	ctx, cancel := context.WithTimeout(ctx, OpenTimeout)
	defer cancel()
	for range openAttempts {
		var found *trunk.Trunk
		if found, err = t.find(ctx, address); err != nil {
			break
		}
		if stream, err = found.Open(ctx, query); !errors.Is(err, trunk.ErrUnusable) {
			break
		}
		t.filling.CompareAndDelete(address.String(), found)
	}
	return stream, err
}

func (t *Trunks) find(ctx context.Context, address *url.URL) (*trunk.Trunk, error) {
	key := address.String()
	select {
	case found := <-t.dialing.DoChan(key, func() (any, error) {
		if known, ok := t.filling.Load(key); ok {
			return known, nil
		}
		if _, declined := t.declined.Load(key); declined {
			return nil, ErrNoTrunk
		}
		return t.dial(address)
	}):
		made, _ := found.Val.(*trunk.Trunk)
		return made, found.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *Trunks) dial(address *url.URL) (*trunk.Trunk, error) {
	conn, err := dial(t.life, address)
	if err != nil {
		return nil, err
	}
	key := address.String()
	made, err := trunk.Dial(conn, address, OpenTimeout)
	if err != nil {
		_ = conn.Close()
		status, declined := errors.AsType[trunk.DeclinedError](err)
		if !declined {
			return nil, err
		}
		if status < http.StatusInternalServerError {
			t.declined.Store(key, true)
			time.AfterFunc(askAgainAfter, func() { t.declined.Delete(key) })
		}
		return nil, ErrNoTrunk
	}
	t.filling.Store(key, made)
	t.open.Add(1)
	go func() {
		defer t.open.Add(-1)
		defer context.AfterFunc(t.life, func() { made.Cut(t.life.Err()) })()
		if err := made.Serve(); err != nil && t.life.Err() == nil {
			t.log.Warn("the trunk to a game server ended, and its players will try to resume", "address", key, "error", err)
		}
		t.filling.CompareAndDelete(key, made)
	}()
	return made, nil
}
