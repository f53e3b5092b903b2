// Package authserver keeps accounts, tokens, tickets, saves and the directory
// of servers and rooms. It is the only service that uses the database, and only
// the other services may reach it.
//
//	server, err := authserver.New(ctx, config)
//	defer server.Close()
//	go server.Run(ctx)
//	http.ListenAndServe("127.0.0.1:1911", server)
package authserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/account"
	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
)

const readyTimeout = 2 * time.Second

// Server is an authserver. Any number may share one Postgres database.
type Server struct {
	cfg       Config
	keys      service.Keys
	log       *slog.Logger
	db        *database.DB
	mux       *service.Mux
	accounts  *account.Store
	directory *directory.Directory
	// loops are what Run runs. Each returns when its context ends.
	loops []func(context.Context)
}

// New opens the database and checks its schema.
func New(ctx context.Context, cfg Config) (*Server, error) {
	s := &Server{
		cfg:  cfg,
		keys: service.Keys{Gateway: cfg.GatewayKey, GameServer: cfg.GameServerKey, Host: cfg.HostKey},
		log:  cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler)),
	}
	if err := s.keys.Validate(); err != nil {
		return nil, err
	}
	accounts, err := cfg.Accounts.forStore(s.log)
	if err != nil {
		return nil, err
	}
	if s.db, err = database.Open(ctx, database.Location{URL: cfg.DatabaseURL, Dir: cfg.DataDir}); err != nil {
		return nil, err
	}
	s.accounts = account.NewStore(s.db, accounts)
	s.mux = service.NewMux(s.keys, s.log)
	s.mux.Explain = explain
	s.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	s.mux.HandleFunc("GET /readyz", s.ready)
	for _, step := range []func(context.Context) error{s.prepareSchema, s.mountAccounts, s.mountDirectory} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, s.db.Close())
		}
	}
	return s, nil
}

func (s *Server) prepareSchema(ctx context.Context) error {
	if !s.cfg.Migrate {
		return s.db.CheckSchema(ctx)
	}
	applied, err := s.db.MigrateUp(ctx)
	if len(applied) > 0 {
		s.log.Info("migrated the database", "database", s.db.String(), "version", applied[len(applied)-1].Version)
	}
	return err
}

// ServeHTTP answers /healthz, /readyz and the calls of the other services.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Run does the background work that a Server needs, until ctx ends.
func (s *Server) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, loop := range s.loops {
		running.Go(func() { loop(ctx) })
	}
	running.Wait()
}

// Close closes the database. Call it after Run has returned.
func (s *Server) Close() error { return s.db.Close() }

func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := s.db.Ping(ctx); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func explain(err error) error {
	if database.IsUnavailable(err) {
		return fault.Unavailable.New("the server's database is down; try again shortly").After(2 * time.Second)
	}
	return err
}
