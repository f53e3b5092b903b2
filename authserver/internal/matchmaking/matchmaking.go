// Package matchmaking takes searches for a match, and makes the matches.
//
//	maker := matchmaking.New(db, places, log, time.Now)
//	go maker.Run(ctx)
//
// Every authserver makes passes over the same queues while they are not empty. None is the
// leader: a match is one transaction that ends its searches, so of two that want a search, one wins.
package matchmaking

import (
	"context"
	"log/slog"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/searches"
)

const (
	passEvery  = 200 * time.Millisecond
	sweepEvery = time.Second
	// searchesPerMinute is for one account on one authserver.
	searchesPerMinute = 30
)

// Matchmaker is safe for concurrent use.
type Matchmaker struct {
	db         *database.DB
	places     *directory.Directory
	log        *slog.Logger
	now        func() time.Time
	woken      chan struct{}
	searchRate *quota.Rate
}

// New returns the matchmaker of the queues in db.
func New(db *database.DB, places *directory.Directory, log *slog.Logger, now func() time.Time) *Matchmaker {
	return &Matchmaker{db: db, places: places, log: log, now: now, woken: make(chan struct{}, 1), searchRate: quota.NewRate(searchesPerMinute, time.Minute)}
}

// Wake has Run look at the queues.
func (m *Matchmaker) Wake() {
	select {
	case m.woken <- struct{}{}:
	default:
	}
}

// Run makes matches until ctx ends. While there is no search, it does nothing until it is woken.
func (m *Matchmaker) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.woken:
			m.work(ctx)
		}
	}
}

func (m *Matchmaker) work(ctx context.Context) {
	passes := time.NewTicker(passEvery)
	defer passes.Stop()
	var sweptAt time.Time
	for remain := true; remain; {
		var err error
		if time.Since(sweptAt) >= sweepEvery {
			sweptAt = time.Now()
			remain, err = searches.Sweep(ctx, m.db, m.now())
		}
		if err == nil && remain {
			err = m.Pass(ctx)
		}
		if err != nil && ctx.Err() == nil && !database.IsUnavailable(err) {
			m.log.Error("a pass of matchmaking failed; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-passes.C:
			remain = remain || err != nil
		}
	}
}
