// Package social answers the operations on friends, blocks and parties, and keeps
// presence up to date. All its state is in the database, so any number of authservers can share one.
package social

import (
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/presence"
)

// ChangesPerMinute bounds what one account may change at one authserver, since each change reaches others.
const ChangesPerMinute = 120

// Config sets up a Social. Only NoFriends may be zero.
type Config struct {
	Directory    *directory.Directory
	LeaseTimeout time.Duration
	MaxPartySize int
	NoFriends    bool
	Log          *slog.Logger
	Now          func() time.Time
}

// Social is safe for concurrent use.
type Social struct {
	Config
	db       *database.DB
	presence presence.Store
	changes  *quota.Rate
	// used wakes Run, which sleeps in a game that has none of this.
	used chan struct{}
}

// New returns the Social that is kept in db.
func New(db *database.DB, config Config) *Social {
	return &Social{
		Config: config, db: db, changes: quota.NewRate(ChangesPerMinute, time.Minute), used: make(chan struct{}, 1),
		presence: presence.Store{DB: db, LeaseTimeout: config.LeaseTimeout, NoFriends: config.NoFriends},
	}
}

// caller returns the account of a token, and holds no lock.
func (s *Social) caller(ctx context.Context, token string) (int64, error) {
	who, err := account.Authenticate(ctx, s.db, token, s.Now())
	return who.ID, err
}

// changer is caller for an operation that changes something.
func changer[Args any](ctx context.Context, s *Social, call service.AccountCall[Args]) (int64, error) {
	me, err := s.caller(ctx, call.Token)
	if err != nil || call.Address == "" {
		return me, err
	}
	if wait := s.changes.Take(strconv.FormatInt(me, 10), 1, s.Now()); wait > 0 {
		return me, fault.RateLimited.New("too many changes to friends and parties: the limit is %d a minute; try again shortly", ChangesPerMinute).After(wait)
	}
	return me, nil
}

// change runs work in a transaction that holds the caller.
func change[Args any](ctx context.Context, s *Social, call service.AccountCall[Args], work func(tx *database.Tx, me int64) error) (service.Empty, error) {
	me, err := changer(ctx, s, call)
	if err != nil {
		return service.Empty{}, err
	}
	return service.Empty{}, s.holding(ctx, func(tx *database.Tx) error { return work(tx, me) }, me)
}

type pairWork func(ctx context.Context, tx *database.Tx, me, other int64) error

// changePair runs work in a transaction that holds the caller and the player whom they name.
func (s *Social) changePair(ctx context.Context, call service.AccountCall[service.PlayerArgs], work pairWork) (service.Empty, error) {
	me, err := changer(ctx, s, call)
	if err != nil {
		return service.Empty{}, err
	}
	other, err := character.AccountOf(ctx, s.db, call.Args.Name)
	if err != nil {
		return service.Empty{}, err
	}
	if other == me {
		return service.Empty{}, fault.BadRequest.New("%q is you; name another player", call.Args.Name)
	}
	return service.Empty{}, s.holding(ctx, func(tx *database.Tx) error { return work(ctx, tx, me, other) }, me, other)
}

func (s *Social) holding(ctx context.Context, work func(*database.Tx) error, accounts ...int64) error {
	return s.db.Tx(ctx, func(tx *database.Tx) error {
		if err := account.Lock(ctx, tx, accounts...); err != nil {
			return err
		}
		return work(tx)
	})
}
