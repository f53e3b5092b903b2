// Package daemon is the game server as a service: it admits players, runs their
// rooms and keeps them in the directory. Package cli starts it:
//
//	server, err := daemon.New(daemon.Config{Game: game, Authserver: client})
//	go http.Serve(listener, server)
//	err = server.Run(ctx)
//
// A game cannot fill in its Config, so it is not part of the compatibility promise.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/singleflight"

	"github.com/tickhall/tickhall/gameserver/internal/engine"
	"github.com/tickhall/tickhall/gameserver/internal/inspect"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/gameserver/internal/wake"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// Server runs rooms, and serves their sockets at "/" and over gateways' trunks at "/trunk", geometry at
// "/levels/<hash>", "/healthz" and "/readyz".
type Server struct {
	config      Config
	clock       session.Clock
	hub         *session.Hub
	uplink      *uplink.Uplink
	mux         *http.ServeMux
	prepared    preparedLevels
	boards      boardNodes
	tickSeconds prometheus.Histogram
	ticks       inspect.Ticks

	// godotSlots holds a value for each process that a room has, and starting the rooms that wait for theirs.
	godots     *engine.Pool
	godotSlots chan struct{}
	starting   singleflight.Group

	// playing counts the rooms that run, and saving those whose last saves are not yet stored.
	playing, saving sync.WaitGroup
	// drainReports gets a value for each heartbeat that says that the server drains.
	drainReports wake.Signal
	hurry        wake.Signal

	mu       sync.Mutex
	rooms    map[string]*runningRoom
	draining bool
}

// maxStack makes endless recursion, from which Go cannot recover, fail before it has taken Go's default of 1 GB.
const maxStack = 32 << 20

// New returns a server that admits nobody until Run. It limits every stack of the process.
func New(config Config) (*Server, error) {
	if config.Authserver == nil {
		return nil, errors.New("daemon: Config.Authserver is nil; set it to a client with the game server's key")
	}
	err := errors.Join(config.Limits.complete(), config.Scripts.complete())
	if err == nil && config.Levels == nil {
		config.Levels, err = level.Open(level.Config{})
	}
	if err != nil {
		return nil, err
	}
	debug.SetMaxStack(maxStack)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &Server{
		config: config, clock: session.NewClock(), rooms: map[string]*runningRoom{},
		prepared: preparedLevels{game: config.Game, log: config.Logger, byLevel: map[*level.Level]preparing{}},
		godots:   config.Scripts.newPool(config.Logger), godotSlots: make(chan struct{}, config.Scripts.MaxGodots),
		drainReports: wake.New(), hurry: wake.New(),
	}
	s.uplink, err = uplink.New(uplink.Config{
		Client: config.Authserver, ID: config.ID, Address: config.Address, PublicURL: config.PublicURL,
		Status: s.status, OnNotice: s.announce, Look: s.look, Logger: config.Logger, Metrics: config.Metrics,
	})
	if err != nil {
		return nil, err
	}
	limits := &config.Limits
	s.hub = session.NewHub(session.Config{
		Admit: s.admit, Clock: s.clock, Rates: limits.rates(1),
		MaxPlayers: limits.MaxPlayers, MaxSockets: limits.MaxSockets, MaxQueue: limits.MaxQueue, BatchFrom: limits.BatchFrom,
		TicketTimeout: limits.TicketTimeout, SilenceTimeout: limits.SilenceTimeout, StallTimeout: limits.StallTimeout,
		Grace: limits.Grace, CheckOrigin: config.CheckOrigin, Logger: config.Logger, Metrics: config.Metrics,
	})
	s.addMetrics()
	s.addRoutes()
	return s, nil
}

func (s *Server) addMetrics() {
	with := promauto.With(s.config.Metrics)
	s.tickSeconds = with.NewHistogram(prometheus.HistogramOpts{
		Name: "tickhall_tick_seconds", Help: "Time taken by one tick of one room.",
		Buckets: prometheus.ExponentialBuckets(wire.TickInterval.Seconds()/1024, 2, 13),
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_rooms", Help: "Rooms that run on this server."},
		func() float64 { return float64(len(s.runningRooms())) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_godots", Help: "Godot processes that run a room."},
		func() float64 { return float64(len(s.godotSlots)) })
	with.NewGauge(prometheus.GaugeOpts{Name: "tickhall_max_godots", Help: "The limit on Godot processes."}).Set(float64(cap(s.godotSlots)))
}

func (s *Server) addRoutes() {
	s.mux = http.NewServeMux()
	s.mux.Handle("GET /{$}", s.hub)
	// Where strangers can connect, one connection must not be worth thousands of sockets.
	if s.config.PublicURL == "" {
		s.mux.HandleFunc("GET /trunk", s.hub.ServeTrunk)
	}
	s.mux.HandleFunc("GET /levels/{hash}", s.serveGeometry)
	s.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	s.mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := s.Ready(); err != nil {
			fault.From(err).Write(w)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
}

// ServeHTTP returns, for a socket, when that has closed. Keep the listener open
// until Run returns, so that the players of a draining match can resume.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web export fetches geometry here, and asks for / to learn why its socket failed.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	s.mux.ServeHTTP(w, r)
}

// ID returns the server's id in the directory.
func (s *Server) ID() string { return s.uplink.ID() }

// Registered is closed once the directory lists the server.
func (s *Server) Registered() <-chan struct{} { return s.uplink.Registered() }

// Ready returns why the server takes no new players, or nil.
func (s *Server) Ready() error {
	refusal := s.saveRefusal()
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining:
		return shuttingDown()
	case refusal != nil:
		return refusal
	case !s.uplink.Healthy():
		return fault.Unavailable.New("the authserver does not answer this server's heartbeat").After(time.Second)
	default:
		return nil
	}
}

func (s *Server) saveRefusal() error {
	if cause := s.uplink.SaveRefusal(); cause != nil {
		return fault.Unavailable.New("the authserver refuses this server's saves: %v", cause)
	}
	return nil
}

// Run keeps the server in the directory until ctx ends, and then drains it:
// players are saved and sent to join again, and a match may finish first. The
// authserver must stay up until Run returns. Call it once.
func (s *Server) Run(ctx context.Context) error {
	defer s.godots.Close()
	// A release that cannot be played must not take the place of one that can.
	if err := s.godots.CheckPack(ctx, scriptedLevels(s.config.Levels)...); err != nil {
		return err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	var (
		background sync.WaitGroup
		uplinkErr  error
	)
	background.Go(func() { s.config.Levels.Watch(life) })
	background.Go(func() { s.followLevels(life) })
	background.Go(func() { s.followScripts(life) })
	background.Go(func() {
		uplinkErr = s.uplink.Run(life)
		stop()
	})
	select {
	case <-ctx.Done():
	case <-life.Done():
	}
	saveErr := s.drain(life)
	stop()
	s.godots.Close()
	s.hub.Close(shuttingDown())
	background.Wait()
	s.saving.Wait()
	return cmp.Or(uplinkErr, saveErr)
}

func (s *Server) status() service.Status {
	var status service.Status
	rooms := s.runningRooms()
	godotsAreBusy := s.godotsAreBusy(rooms)
	for _, served := range s.config.Levels.All() {
		status.Levels = append(status.Levels, service.Level{
			Name: served.Name, Full: godotsAreBusy && served.Scripted(), Capacity: served.Settings.Capacity, Dimensions: served.Dimensions,
			Match: served.Match,
		})
	}
	for _, room := range rooms {
		now := room.Status()
		status.Rooms = append(status.Rooms, service.RoomStatus{ID: room.id, Players: now.Players, Locked: now.Locked, FindsReplacements: now.FindsReplacements})
	}
	status.Full = s.hub.Players() >= s.config.Limits.MaxPlayers || len(status.Rooms) >= s.config.Limits.MaxRooms || s.saveRefusal() != nil
	s.mu.Lock()
	defer s.mu.Unlock()
	if status.Draining = s.draining; s.draining {
		s.drainReports.Raise()
	}
	return status
}

func (s *Server) announce(notice service.Notice, closesIn time.Duration) {
	told := wire.Notice{Code: "announcement", Message: notice.Text}
	if notice.Maintenance {
		told.Code, told.Seconds = fault.Maintenance.Code, closesIn.Seconds()
	}
	for _, room := range s.runningRooms() {
		room.Notify(told)
	}
}
