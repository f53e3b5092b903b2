// Package play_test plays Go clients through a gateway, an authserver and game
// servers that all run in the test's process, so that it can choose their rules.
package play_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var gatewayKey, gameServerKey = strings.Repeat("g", 32), strings.Repeat("s", 32)

type cluster struct {
	t    *testing.T
	ctx  context.Context
	auth *authserver.Server
	data string
	url  string
	log  *logBook
}

// logBook holds all that the services logged, at every level.
type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBook) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBook) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func (b *logBook) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func newCluster(t *testing.T) *cluster {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 2*testkit.Patience)
	t.Cleanup(cancel)
	c := &cluster{t: t, ctx: ctx, log: &logBook{}, data: t.TempDir()}
	var err error
	c.auth, err = authserver.New(ctx, authserver.Config{
		DataDir: c.data, Migrate: true, GatewayKey: gatewayKey, GameServerKey: gameServerKey, Logger: c.log.logger(),
	})
	c.must(err)
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { c.auth.Run(life) })
	door, err := gateway.New(gateway.Config{
		LocalAuthserver: c.auth, Key: gatewayKey, Limits: gateway.Limits{NoRateLimits: true}, Logger: c.log.logger(),
	})
	c.must(err)
	listener := httptest.NewServer(door)
	c.url = listener.URL
	t.Cleanup(func() {
		listener.Close()
		door.Close()
		stop()
		running.Wait()
		c.must(c.auth.Close())
		if t.Failed() {
			t.Log(c.log)
		}
	})
	return c
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *cluster) want(kind fault.Kind, err error) {
	c.t.Helper()
	if !kind.Is(err) {
		c.t.Fatalf("got %v, want %s", err, kind.Code)
	}
}

type gameServer struct {
	*daemon.Server
	url     string
	metrics *prometheus.Registry
	// drain is what SIGTERM does, and stopped waits for Run's result.
	drain   context.CancelFunc
	stopped func() error
}

// start runs a game server, with the game bank unless the config has another.
func (c *cluster) start(config daemon.Config) *gameServer {
	c.t.Helper()
	listener := httptest.NewUnstartedServer(nil)
	s := &gameServer{url: "http://" + listener.Listener.Addr().String(), metrics: prometheus.NewRegistry()}
	if config.Game == nil {
		config.Game = bank
	}
	if config.Authserver == nil {
		config.Authserver = service.InProcess(c.auth, gameServerKey)
	}
	config.Address, config.Logger, config.Metrics, config.Limits.BatchFrom = s.url, c.log.logger(), s.metrics, 2
	config.Limits.TicketTimeout, config.Limits.SilenceTimeout = testkit.Patience, testkit.Patience
	var err error
	s.Server, err = daemon.New(config)
	c.must(err)
	listener.Config.Handler = s.Server
	listener.Start()
	life, drain := context.WithCancel(c.ctx)
	result := make(chan error, 1)
	go func() { result <- s.Run(life) }()
	s.drain, s.stopped = drain, sync.OnceValue(func() error { return <-result })
	c.t.Cleanup(func() {
		drain()
		s.Hurry()
		_ = s.stopped()
		listener.Close()
	})
	select {
	case <-s.Registered():
	case <-c.ctx.Done():
		c.t.Fatal("the game server did not register")
	}
	return s
}

func (c *cluster) metric(s *gameServer, name string) (sum float64) {
	families, err := s.metrics.Gather()
	c.must(err)
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if family.GetName() == name {
				sum += metric.GetGauge().GetValue() + metric.GetCounter().GetValue() + float64(metric.GetHistogram().GetSampleCount())
			}
		}
	}
	return sum
}

func (c *cluster) guest() *client.Gateway {
	c.t.Helper()
	account := &client.Gateway{URL: c.url}
	_, err := account.Guest(c.ctx)
	c.must(err)
	return account
}

var lobby = service.JoinRequest{Level: "lobby"}

func (c *cluster) join(account *client.Gateway, request service.JoinRequest) *client.Player {
	c.t.Helper()
	player, err := account.Join(c.ctx, request, client.Options{})
	c.must(err)
	c.t.Cleanup(player.Close)
	return player
}

// earn adds to a player's saved gold, and fails unless the sum is as wanted.
func (c *cluster) earn(player *client.Player, amount, want int64) {
	c.t.Helper()
	var gold int64
	if c.must(player.Request(c.ctx, "earn", amount, &gold)); gold != want {
		c.t.Fatalf("the player has %d gold, want %d", gold, want)
	}
}

func bank(room *gameserver.Room) {
	gameserver.Handle(room, "earn", func(p *gameserver.Player, amount int64) (int64, error) {
		gold := gameserver.Saved(p, "gold", int64(0))
		*gold += amount
		return *gold, nil
	})
	gameserver.Handle(room, "match", func(_ *gameserver.Player, on bool) (bool, error) {
		room.SetMatch(on)
		return on, nil
	})
	gameserver.Listen(room, "go", func(p *gameserver.Player, level string) error {
		p.GoTo(level, "")
		return nil
	})
	gameserver.Listen(room, "panic", func(*gameserver.Player, any) error { panic("on purpose") })
}
