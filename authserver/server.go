// Package authserver is the service behind "tickhall authserver". A game gets it
// through package cli; import it only to run it inside a program of your own.
//
// It keeps accounts, tokens, tickets, saves and the directory of servers and
// rooms. It is the only service that uses the database, and only the other
// services may reach it.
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

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/matchmaking"
	"github.com/tickhall/tickhall/authserver/internal/social"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/outbox"
)

const readyTimeout = 2 * time.Second

// Server is an authserver. Any number may share one Postgres database.
type Server struct {
	cfg        Config
	keys       service.Keys
	log        *slog.Logger
	db         *database.DB
	mux        *service.Mux
	accounts   *account.Store
	directory  *directory.Directory
	social     *social.Social
	parts      parts
	matchmaker *matchmaking.Matchmaker
	outbox     *outbox.Outbox
}

// New opens the database and checks its schema.
func New(ctx context.Context, cfg Config) (*Server, error) {
	s := &Server{
		cfg:   cfg,
		keys:  service.Keys{Gateway: cfg.GatewayKey, GameServer: cfg.GameServerKey, Host: cfg.HostKey},
		log:   cmp.Or(cfg.Logger, slog.Default()),
		parts: cfg.Social.parts(),
	}
	if err := errors.Join(s.keys.Validate(), cfg.checkSigns(), cfg.Social.check()); err != nil {
		return nil, err
	}
	accounts, err := cfg.Accounts.forStore(s.log)
	if err != nil {
		return nil, err
	}
	at := database.Location{URL: cfg.DatabaseURL, Dir: cfg.DataDir}
	if !cfg.Migrate && at.Dir != "" && at.Missing() {
		return nil, fmt.Errorf(`the folder %s holds no database; give the right --data or --database-url, or run "tickhall migrate up" to make one`, at.Dir)
	}
	if s.db, err = database.Open(ctx, at); err != nil {
		return nil, err
	}
	s.accounts = account.NewStore(s.db, accounts)
	s.outbox = outbox.New(s.db, s.log)
	s.mux = service.NewMux(s.keys, s.log)
	s.mux.Explain = explain
	s.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	s.mux.HandleFunc("GET /readyz", s.ready)
	for _, step := range []func(context.Context) error{
		s.prepareSchema, s.checkStorage, s.mountAccounts, s.mountDirectory, s.mountSocial, s.mountRecords, s.mountBoards,
		s.mountGuilds, s.mountChat, s.mountMatches,
	} {
		if err := step(ctx); err != nil {
			if cause := database.StorageCause(err); cause != "" {
				err = fmt.Errorf("the %s cannot be written: %s: %w", s.db, cause, err)
			}
			return nil, errors.Join(err, s.db.Close())
		}
	}
	return s, nil
}

func (s *Server) prepareSchema(ctx context.Context) error {
	if !s.cfg.Migrate {
		err := s.db.CheckSchema(ctx)
		if err == nil {
			err = s.db.HideFromDataAPI(ctx)
		}
		return err
	}
	applied, err := s.db.MigrateUp(ctx)
	if len(applied) > 0 {
		s.log.Info("migrated the database", "database", s.db.String(), "version", applied[len(applied)-1].Version)
	}
	return err
}

// checkStorage fails only for want of a disk to write to. A database that is merely busy is no reason not to start.
func (s *Server) checkStorage(ctx context.Context) error {
	if err := s.db.ProbeStorage(ctx); database.StorageCause(err) != "" {
		return err
	}
	return nil
}

func (s *Server) watchStorage(ctx context.Context) {
	probes := time.NewTicker(database.ProbeInterval)
	defer probes.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-probes.C:
			if err := s.checkStorage(ctx); err != nil {
				s.log.Error("the database cannot be written, so saves wait and joins fail", "cause", database.StorageCause(err), "error", err)
			}
		}
	}
}

// ServeHTTP answers /healthz, /readyz and the calls of the other services.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Run does the background work that a Server needs, until ctx ends.
func (s *Server) Run(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { s.accounts.Run(ctx) })
	work.Go(func() { s.watchStorage(ctx) })
	work.Go(func() { s.outbox.Run(ctx) })
	work.Go(func() { s.social.Run(ctx) })
	work.Go(func() { s.returnDeliveries(ctx) })
	work.Go(func() { s.matchmaker.Run(ctx) })
	work.Wait()
}

// Close closes the database. Call it after Run has returned.
func (s *Server) Close() error { return s.db.Close() }

func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := s.db.Ping(ctx); err != nil {
		fault.Unavailable.New("the database does not answer").Write(w)
		return
	}
	if cause := s.db.RecentStorageCause(); cause != "" {
		unwritable(cause).Write(w)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func unwritable(cause string) *fault.Error {
	return fault.Unavailable.New("the server's database cannot be written: %s", cause).After(2 * time.Second)
}

func explain(err error) error {
	if cause := database.StorageCause(err); cause != "" {
		return unwritable(cause)
	}
	if database.IsUnavailable(err) {
		return fault.Unavailable.New("the server's database is down; try again shortly").After(2 * time.Second)
	}
	return err
}
