package uplink_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	gatewayKey    = strings.Repeat("g", service.MinKeyLength)
	gameServerKey = strings.Repeat("s", service.MinKeyLength)
	hostKey       = strings.Repeat("h", service.MinKeyLength)
)

// world is real authservers over one real database, on the simulated time of a
// synctest bubble: a sleep in these tests takes no real time.
type world struct {
	*testing.T
	database testkit.Database
	gateway  *service.Client
}

func inEachWorld(t *testing.T, test func(w *world)) {
	t.Helper()
	t.Parallel()
	testkit.EachDatabase(t, func(t *testing.T, database testkit.Database) {
		synctest.Test(t, func(t *testing.T) {
			w := &world{T: t, database: database}
			w.gateway = service.InProcess(w.authserver(), gatewayKey)
			test(w)
		})
	})
}

func (w *world) authserver() *authserver.Server {
	server, err := authserver.New(w.Context(), authserver.Config{
		DatabaseURL: w.database.URL, DataDir: w.database.Dir, Migrate: true,
		GatewayKey: gatewayKey, GameServerKey: gameServerKey, HostKey: hostKey,
	})
	w.ok(err)
	w.Cleanup(func() { w.ok(server.Close()) })
	return server
}

// network leads to an authserver of its own, which stays up until the last call has arrived.
func (w *world) network() *network {
	n := &network{authserver: w.authserver()}
	w.Cleanup(n.underWay.Wait)
	return n
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) refused(err error, want fault.Kind) {
	w.Helper()
	if !want.Is(err) {
		w.Fatalf("got %v, want %s", err, want.Code)
	}
}

// within fails unless something comes down the channel in that much simulated time.
func within[T any](w *world, limit time.Duration, channel <-chan T) (value T) {
	w.Helper()
	select {
	case value = <-channel:
	case <-time.After(limit):
		w.Fatalf("nothing came within %v", limit)
	}
	return value
}

// server is an uplink that has an authserver to itself.
type server struct {
	*uplink.Uplink
	w       *world
	network *network
	metrics *prometheus.Registry
	// log may be read once the server has stopped.
	log strings.Builder
	// stop ends Run and returns its result.
	stop func() error
}

func (w *world) server(id string, levels ...string) *server {
	w.Helper()
	s := &server{w: w, network: w.network(), metrics: prometheus.NewRegistry()}
	var status service.Status
	for _, level := range levels {
		status.Levels = append(status.Levels, service.Level{Name: level, Capacity: 8})
	}
	var err error
	s.Uplink, err = uplink.New(uplink.Config{
		Client: service.InProcess(s.network, gameServerKey), ID: id, Status: func() service.Status { return status },
		Logger: slog.New(slog.NewTextHandler(&s.log, nil)), Metrics: s.metrics,
	})
	w.ok(err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- s.Run(ctx) }()
	s.stop = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	w.Cleanup(func() { _ = s.stop() })
	within(w, time.Second, s.Registered())
	return s
}

// measured returns a gauge, or a counter with the given label value.
func (w *world) measured(metrics *prometheus.Registry, name, label string) (value float64) {
	families, err := metrics.Gather()
	w.ok(err)
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if family.GetName() == name && (label == "" || metric.GetLabel()[0].GetValue() == label) {
				value += metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
			}
		}
	}
	return value
}

// guest returns a new account's access token.
func (w *world) guest() string {
	w.Helper()
	session, err := service.Guest.Do(w.Context(), w.gateway, service.AccountCall[service.GuestArgs]{})
	w.ok(err)
	return session.AccessToken
}

func (w *world) ticket(token, level string) string {
	w.Helper()
	ticket, err := service.Join.Do(w.Context(), w.gateway, service.JoinRequest{Token: token, Level: level})
	w.ok(err)
	return ticket.Ticket
}

func (s *server) admit(token, level string) *uplink.Admission {
	s.w.Helper()
	admission, err := s.Redeem(s.w.Context(), s.w.ticket(token, level), nil)
	s.w.ok(err)
	return admission
}

// admitWithSave checks what an account loads, and that it need not wait longer than limit.
func (s *server) admitWithSave(token, level, want string, limit time.Duration) *uplink.Admission {
	s.w.Helper()
	began := time.Now()
	admission := s.admit(token, level)
	if got, took := string(admission.Save.Data), time.Since(began); got != want || took > limit {
		s.w.Fatalf("loaded %q after %v, want %q within %v", got, took, want, limit)
	}
	return admission
}

// ledger holds the admissions' leases. The channel tells of a lost one.
func (s *server) ledger(admissions ...*uplink.Admission) (*uplink.Ledger, <-chan *fault.Error) {
	lost := make(chan *fault.Error, 1)
	ledger := s.NewLedger(func(why *fault.Error) { lost <- why })
	for _, admission := range admissions {
		hold(ledger, admission)
	}
	return ledger, lost
}

func hold(ledger *uplink.Ledger, who *uplink.Admission) {
	_, _ = ledger.Hold(who.Lease, func() bool { return true })
}

// change is one player's part in a batch.
type change struct {
	account int64
	data    string
	release bool
}

func saving(who *uplink.Admission, data string) change  { return change{who.Player.ID, data, false} }
func leaving(who *uplink.Admission, data string) change { return change{who.Player.ID, data, true} }

func commit(ledger *uplink.Ledger, changes ...change) <-chan error {
	stored := make(chan error, 1)
	batch := seat.Batch{Saves: map[int64]service.Save{}, Stored: func(err error) { stored <- err }}
	for _, c := range changes {
		if batch.Saves[c.account] = (service.Save{Data: []byte(c.data)}); c.release {
			batch.Release = append(batch.Release, c.account)
		}
	}
	ledger.Commit(batch)
	return stored
}

func evictions(who *uplink.Admission) <-chan *fault.Error {
	evicted := make(chan *fault.Error, 2)
	who.Lease.OnEvict(func(why *fault.Error) { evicted <- why })
	return evicted
}
