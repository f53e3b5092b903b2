// Package uplink is a game server's connection to the authserver: its heartbeat, its
// orders, tickets, and the saves of its players.
//
//	up, err := uplink.New(config)
//	go up.Run(ctx)
//	admission, err := up.Redeem(ctx, ticket, nil) // for each socket
//	ledger := up.NewLedger(endRoom)          // for each room
//	ledger.Hold(admission.Lease, seatPlayer)
//	ledger.Commit(seat.Batch{Saves: saves})
package uplink

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/gameserver/internal/wake"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Config sets up an Uplink. Client and Status are required.
type Config struct {
	Client *service.Client
	// ID is the server's id in the directory; empty means a random one. A server
	// that restarts with its old id gets its players back with no wait.
	ID string
	// Address is where gateways reach this server, such as http://10.0.0.7:1909.
	Address string
	// PublicURL, if set, is where players dial it, in place of the gateway's relay.
	PublicURL string
	// Status is called for each heartbeat, from Run.
	Status func() service.Status
	// OnNotice is called once for each announcement or warning of maintenance,
	// from Run. Orders about one player come through Lease.OnEvict.
	OnNotice func(notice service.Notice, closesIn time.Duration)
	// Look, if set, answers the admin console's watch of a room, from Run.
	Look func(context.Context, service.Watch) (report service.WatchReport, found bool)
	// RedeemWait is the longest that Redeem waits for a save. Zero means 20 s.
	RedeemWait time.Duration
	// WriteTimeout is when a write of saves is given up and tried again. Zero means 10 s.
	WriteTimeout time.Duration
	Logger       *slog.Logger
	Metrics      prometheus.Registerer
}

// Uplink is one run of a game server, as the authserver knows it. It is safe
// for concurrent use.
type Uplink struct {
	config  Config
	process service.Process
	started int64
	metrics metrics

	// life ends when Run does, and with it every retry.
	life       context.Context
	end        context.CancelFunc
	changed    wake.Signal
	abandoning wake.Signal
	regrouping wake.Signal
	// regrouped is that of the last orders.
	regrouped  atomic.Int64
	claimEnded wake.Signal
	watching   wake.Signal
	registered chan struct{}
	watches    chan []service.Watch
	healthy    atomic.Bool
	// These repeat a lasting failure in the log, once for all rooms.
	outageLog, refusalLog rate.Sometimes

	mu        sync.Mutex
	leases    map[string]*Lease // by claim, from before the claim is sent
	ledgers   map[*Ledger]struct{}
	abandoned map[string]service.Lease // by claim, until the release is stored
	// recordClaims has, for each claim on records, how many of its releases are not stored yet.
	recordClaims map[int64]int
	latestClaim  int64
	// recipients has whom to tell of each character's deliveries.
	recipients map[int64]*func()
}

// repeatFailure is the time between two log lines about a failure that lasts.
const repeatFailure = 30 * time.Second

var validID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

// New returns an Uplink that does nothing until Run.
func New(config Config) (*Uplink, error) {
	if config.Client == nil || config.Status == nil {
		return nil, errors.New("uplink: Config.Client and Config.Status are required")
	}
	config.ID = cmp.Or(config.ID, strings.ToLower(rand.Text()[:10]))
	if !validID.MatchString(config.ID) {
		return nil, fmt.Errorf("the server id %q cannot stand in a URL; use up to 64 letters, digits, dots, dashes and underscores", config.ID)
	}
	config.RedeemWait = cmp.Or(config.RedeemWait, 20*time.Second)
	config.WriteTimeout = cmp.Or(config.WriteTimeout, 10*time.Second)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	u := &Uplink{
		config:       config,
		process:      service.Process{Server: config.ID, Incarnation: rand.Text()},
		started:      time.Now().UnixMicro(),
		metrics:      newMetrics(config.Metrics),
		outageLog:    rate.Sometimes{Interval: repeatFailure},
		refusalLog:   rate.Sometimes{Interval: repeatFailure},
		changed:      wake.New(),
		abandoning:   wake.New(),
		regrouping:   wake.New(),
		claimEnded:   wake.New(),
		recipients:   map[int64]*func(){},
		watching:     wake.New(),
		recordClaims: map[int64]int{},
		registered:   make(chan struct{}),
		watches:      make(chan []service.Watch, 1),
		leases:       map[string]*Lease{},
		ledgers:      map[*Ledger]struct{}{},
		abandoned:    map[string]service.Lease{},
	}
	u.life, u.end = context.WithCancel(context.Background())
	return u, nil
}

// ID returns the server's id in the directory.
func (u *Uplink) ID() string { return u.process.Server }

// Registered is closed once the directory lists the server.
func (u *Uplink) Registered() <-chan struct{} { return u.registered }

// Healthy reports whether the last heartbeat was answered.
func (u *Uplink) Healthy() bool { return u.healthy.Load() }

// Report sends a heartbeat soon. Call it when a room opens, closes, locks, or
// gains or loses a player, and when draining begins. It never blocks.
func (u *Uplink) Report() { u.changed.Raise() }

// Run keeps the connection up, through any outage, until ctx ends. Then it takes the
// server out of the directory, which frees every lease: close the ledgers
// first. It returns an error only if the key is wrong at the start or a newer
// server took the id. Call it once.
func (u *Uplink) Run(ctx context.Context) error {
	defer context.AfterFunc(ctx, u.end)()
	var loops sync.WaitGroup
	loops.Go(u.followOrders)
	loops.Go(u.releaseAbandoned)
	loops.Go(u.followGroups)
	loops.Go(u.releaseRecords)
	loops.Go(u.followDeliveries)
	if u.config.Look != nil {
		loops.Go(u.answerWatches)
	}
	err := u.keepBeating()
	u.end()
	loops.Wait()
	u.healthy.Store(false)
	if err != nil {
		for _, ledger := range u.openLedgers() {
			ledger.fail(fault.LeaseLost.New("another server took this one's place; join again to go on from the last save"))
		}
		return err
	}
	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if _, err := service.Retire.Do(farewell, u.config.Client, u.process); err != nil {
		u.config.Logger.Warn("could not leave the directory; the server's leases will run out instead", "error", err)
	}
	return nil
}
