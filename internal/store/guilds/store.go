// Package guilds keeps guilds, their members and roles, and the invitations and requests that lead into them.
//
// A change locks the accounts that it concerns, and then the guild's row.
package guilds

import (
	"context"
	"strconv"
	"time"

	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	callsPerMinute = 120
	offerLife      = 7 * 24 * time.Hour
	// A guild may have maxInvitations open, and a character maxRequests. The other side sees its newest maxListed.
	maxInvitations = 50
	maxRequests    = 10
	maxListed      = 50
)

// Store answers players. It is safe for concurrent use, and any number may share a database.
type Store struct {
	db       *database.DB
	capacity int
	now      func() time.Time
	calls    *quota.Rate
}

// NewStore returns a Store whose guilds take up to capacity members.
func NewStore(db *database.DB, capacity int, now func() time.Time) *Store {
	return &Store{db: db, capacity: capacity, now: now, calls: quota.NewRate(callsPerMinute, time.Minute)}
}

// caller returns the character of a token, and counts the call against its account.
func (s *Store) caller(ctx context.Context, token string) (character.Character, error) {
	who, err := account.Authenticate(ctx, s.db, token, s.now())
	if err != nil {
		return character.Character{}, err
	}
	if wait := s.calls.Take(strconv.FormatInt(who.ID, 10), 1, s.now()); wait > 0 {
		return character.Character{}, fault.RateLimited.New("too many calls on guilds (the limit is %d a minute); wait a moment", callsPerMinute).After(wait)
	}
	return who.Character, nil
}

// change runs work for the character of a token.
func (s *Store) change(ctx context.Context, token string, work func(tx *database.Tx, me character.Character) error) (service.Empty, error) {
	me, err := s.caller(ctx, token)
	if err != nil {
		return service.Empty{}, err
	}
	return service.Empty{}, s.db.Tx(ctx, func(tx *database.Tx) error {
		if err := account.Lock(ctx, tx, me.Account); err != nil {
			return err
		}
		return work(tx, me)
	})
}

// manage runs work on the caller's guild, about the character that has a name.
func (s *Store) manage(ctx context.Context, token, name string, work func(g *guild, me member, other character.Character) error) (service.Empty, error) {
	me, err := s.caller(ctx, token)
	if err != nil {
		return service.Empty{}, err
	}
	return service.Empty{}, s.db.Tx(ctx, func(tx *database.Tx) error {
		other, err := character.Find(ctx, tx, name)
		if err != nil {
			return err
		}
		if err := account.Lock(ctx, tx, me.Account, other.Account); err != nil {
			return err
		}
		g, err := lockOf(ctx, tx, me.ID)
		if err != nil {
			return err
		}
		if g == nil {
			return fault.NotInGuild.New("you are in no guild; create or join one first")
		}
		return work(g, g.member(me.ID), other)
	})
}
