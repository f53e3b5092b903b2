package uplink_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// keyedLevel is on every server, so that the room of a key moves between them.
const keyedLevel = "farm"

// branch is a real game server that runs the bank in a level of its own. Its players
// reach it over pipes, which simulated time can wait for.
type branch struct {
	id      string
	network *network
	metrics *prometheus.Registry
	callers chan net.Conn
	closed  <-chan struct{}
	stop    func()
}

// openBranch has the level's name as the host of the server's URL.
func (b *bank) openBranch(name, id string, auth http.Handler) {
	w, dir := b.w, b.w.TempDir()
	const floor = `{"tickhall_level": 1, "dimensions": 2, "mode": "reported"}`
	for _, file := range []string{name, keyedLevel} {
		w.ok(os.WriteFile(filepath.Join(dir, file+level.Suffix), []byte(floor), 0o600))
	}
	levels, err := level.Open(level.Config{Dir: dir})
	w.ok(err)
	ctx, stop := context.WithCancel(context.Background())
	opened := &branch{
		id: id, network: &network{authserver: auth}, metrics: prometheus.NewRegistry(),
		callers: make(chan net.Conn), closed: ctx.Done(), stop: stop,
	}
	server, err := daemon.New(daemon.Config{
		Game: b.setUp, Levels: levels, ID: id, PublicURL: "ws://" + name,
		Authserver: service.InProcess(opened.network, gameServerKey),
		Limits:     daemon.Limits{EmptyRoomTimeout: 2 * time.Second, SaveInterval: 3 * time.Second},
		Logger:     slog.New(slog.DiscardHandler), Metrics: opened.metrics,
	})
	w.ok(err)
	var running sync.WaitGroup
	running.Go(func() { _ = (&http.Server{Handler: server, ReadHeaderTimeout: time.Minute}).Serve(opened) })
	running.Go(func() {
		if err := server.Run(ctx); err != nil && b.branch(name) == opened {
			w.Error(err)
		}
	})
	w.Cleanup(func() {
		stop()
		running.Wait()
		opened.network.underWay.Wait()
	})
	b.mu.Lock()
	b.branches[name] = opened
	b.mu.Unlock()
	within(w, time.Second, server.Registered())
}

func (b *bank) branch(name string) *branch {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.branches[name]
}

// kill ends a server as the database sees kill -9: what is on its way may still land, and nothing more is sent.
// With its id, the next server takes its leases at once. With another, they must run out.
func (b *bank) kill(name string, keepsID bool) {
	dead := b.branch(name)
	dead.network.setCut(true)
	dead.stop()
	b.count("killed servers")
	id := dead.id
	if !keepsID {
		id = fmt.Sprint(name, time.Now().UnixMilli())
	}
	time.Sleep(time.Millisecond)
	b.openBranch(name, id, dead.network.authserver)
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

func (b *bank) dialer() *websocket.Dialer {
	return &websocket.Dialer{NetDial: func(_, address string) (net.Conn, error) {
		host, _, err := net.SplitHostPort(address)
		near, far := net.Pipe()
		for {
			called := b.branch(host)
			select {
			case called.callers <- far:
				return near, err
			case <-called.closed:
				time.Sleep(time.Millisecond) // The next server is about to start.
			}
		}
	}}
}
