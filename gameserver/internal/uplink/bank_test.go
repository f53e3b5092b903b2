package uplink_test

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

const startingGold = 100

// purse is a player's save. Over all players, Gold less Earned never changes.
type purse struct{ Gold, Earned int }

func purseOf(p *gameserver.Player) *purse {
	return gameserver.Saved(p, "purse", purse{Gold: startingGold})
}

// bank is a game in which players earn and trade gold, and its books, which
// all of its rooms on all servers share.
type bank struct {
	w *world

	mu     sync.Mutex
	events map[string]int
	// confirmed is, by account, the most earnings that a room was told are stored.
	confirmed map[int64]int
}

// count notes what happened, to show afterwards that the races were races.
func (b *bank) count(event string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events[event]++
}

func (b *bank) setUp(room *gameserver.Room) {
	room.OnJoin(func(p *gameserver.Player) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if loaded, floor := purseOf(p).Earned, b.confirmed[p.Account()]; loaded < floor {
			b.w.Errorf("account %d loaded earnings of %d, after %d were confirmed", p.Account(), loaded, floor)
		}
	})
	gameserver.Handle(room, "purse", func(p *gameserver.Player, _ any) (purse, error) { return *purseOf(p), nil })
	gameserver.Listen(room, "portal", func(p *gameserver.Player, level string) error {
		p.GoTo(level, "")
		return nil
	})
	gameserver.Listen(room, "trade", func(p *gameserver.Player, amount int) error {
		own := purseOf(p)
		own.Gold++
		own.Earned++
		for _, other := range room.Players() {
			if other != p {
				own.Gold -= amount
				purseOf(other).Gold += amount
				b.count("trades")
			}
		}
		return nil
	})
	gameserver.Listen(room, "save", func(p *gameserver.Player, _ any) error {
		account, earned := p.Account(), purseOf(p).Earned
		room.Save(func() {
			b.count("confirmed saves")
			b.mu.Lock()
			defer b.mu.Unlock()
			b.confirmed[account] = max(b.confirmed[account], earned)
		})
		return nil
	})
}

// branch is a real game server that runs the bank in one level. Its players
// reach it over pipes, which simulated time can wait for.
type branch struct {
	network *network
	metrics *prometheus.Registry
	callers chan net.Conn
	closed  <-chan struct{}
}

// openBranch gives the server its level's name as its id and as the host of its URL.
func (b *bank) openBranch(name string) *branch {
	w, dir := b.w, b.w.TempDir()
	const floor = `{"tickhall_level": 1, "dimensions": 2, "mode": "reported"}`
	w.ok(os.WriteFile(filepath.Join(dir, name+level.Suffix), []byte(floor), 0o600))
	levels, err := level.Open(level.Config{Dir: dir})
	w.ok(err)
	ctx, stop := context.WithCancel(context.Background())
	opened := &branch{
		network: w.network(), metrics: prometheus.NewRegistry(),
		callers: make(chan net.Conn), closed: ctx.Done(),
	}
	server, err := daemon.New(daemon.Config{
		Game: b.setUp, Levels: levels, ID: name, PublicURL: "ws://" + name,
		Authserver: service.InProcess(opened.network, gameServerKey),
		Limits:     daemon.Limits{EmptyRoomTimeout: 2 * time.Second, SaveInterval: 3 * time.Second},
		Logger:     slog.New(slog.DiscardHandler), Metrics: opened.metrics,
	})
	w.ok(err)
	var running sync.WaitGroup
	running.Go(func() { _ = (&http.Server{Handler: server, ReadHeaderTimeout: time.Minute}).Serve(opened) })
	running.Go(func() {
		if err := server.Run(ctx); err != nil {
			w.Error(err)
		}
	})
	w.Cleanup(func() {
		stop()
		running.Wait()
	})
	within(w, time.Second, server.Registered())
	return opened
}

func (b *branch) Accept() (net.Conn, error) {
	select {
	case caller := <-b.callers:
		return caller, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

func (*branch) Close() error   { return nil }
func (*branch) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }

func dialerFor(branches map[string]*branch) *websocket.Dialer {
	return &websocket.Dialer{NetDial: func(_, address string) (net.Conn, error) {
		host, _, err := net.SplitHostPort(address)
		near, far := net.Pipe()
		branches[host].callers <- far
		return near, err
	}}
}
