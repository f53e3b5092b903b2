// Package searches keeps the queues of matchmaking. An account is in one search at a time.
//
//	err := searches.EndFor(ctx, tx, why, time.Now(), members...)
//
// A search ends once, by an update of its one row. So of a match, a cancellation and a change of its party, one wins.
package searches

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// Pool is what searches must have in common to meet.
type Pool struct{ Level, GameVersion, Properties string }

// Search is one that waits.
type Search struct {
	ID string
	Pool
	Players int
	// Rating is the players' mean, and BeganAt is in microseconds.
	Rating  float64
	BeganAt int64
}

// Cancelled is the end of a search that a player chose. It has the code of every call that the add-on is told to drop.
func Cancelled(message string) *fault.Error { return &fault.Error{Code: "cancelled", Message: message} }

// Begin queues accounts that tx holds, in place of any earlier search of theirs. It does nothing if the id is known.
func Begin(ctx context.Context, tx *database.Tx, search Search, accounts []int64) error {
	added, err := tx.Exec(ctx, `INSERT INTO searches (id, level, game_version, properties, players, rating, began_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		search.ID, search.Level, search.GameVersion, search.Properties, search.Players, search.Rating, search.BeganAt)
	if err != nil || added == 0 {
		return err
	}
	err = EndFor(ctx, tx, Cancelled("a newer search took its place"), time.UnixMicro(search.BeganAt), accounts...)
	for i := 0; err == nil && i < len(accounts); i++ {
		_, err = tx.Exec(ctx, `INSERT INTO search_members (account_id, search_id) VALUES ($1, $2)
			ON CONFLICT (account_id) DO UPDATE SET search_id = excluded.search_id`, accounts[i], search.ID)
	}
	pushes.Send(tx, pushes.Push{To: accounts, Kind: service.PushSearch})
	return err
}

// Of returns an account's latest search.
func Of(ctx context.Context, q database.Querier, account int64, now time.Time) (search service.Search, err error) {
	var beganAt, endedAt int64
	err = q.QueryRow(ctx, `SELECT s.id, s.level, s.began_at, s.ended_at, s.room_id, s.end_code, s.end_message
		FROM searches s JOIN search_members m ON m.search_id = s.id WHERE m.account_id = $1`, account).
		Scan(&search.ID, &search.Level, &beganAt, &endedAt, &search.Room, &search.Code, &search.Message)
	if errors.Is(err, sql.ErrNoRows) {
		return search, nil
	}
	if search.IsWaiting = endedAt == 0; search.IsWaiting {
		search.Seconds = now.Sub(time.UnixMicro(beganAt)).Seconds()
	}
	return search, err
}

// Members returns the accounts of a search.
func Members(ctx context.Context, q database.Querier, id string) ([]int64, error) {
	return database.All(ctx, q, database.Column[int64], `SELECT account_id FROM search_members WHERE search_id = $1 ORDER BY account_id`, id)
}

// Waiting returns the searches whose members are all online, oldest first.
func Waiting(ctx context.Context, q database.Querier) ([]Search, error) {
	return database.All(ctx, q, func(row database.Row) (s Search, err error) {
		err = row.Scan(&s.ID, &s.Level, &s.GameVersion, &s.Properties, &s.Players, &s.Rating, &s.BeganAt)
		return s, err
	}, `SELECT id, level, game_version, properties, players, rating, began_at FROM searches WHERE ended_at = 0 AND away_since = 0 ORDER BY began_at`)
}

// Hold reports whether a search still waits, and keeps it so until tx ends.
func Hold(ctx context.Context, tx *database.Tx, id string) (bool, error) {
	held, err := database.All(ctx, tx, database.Column[string], `SELECT id FROM searches WHERE id = $1 AND ended_at = 0`+tx.ForUpdate(), id)
	return len(held) > 0, err
}

// Succeed ends a search that tx holds, with the room of its match.
func Succeed(ctx context.Context, tx *database.Tx, id, room string, now time.Time) error {
	return finish(ctx, tx, id, room, &fault.Error{}, now)
}

// End ends a search with no match, unless it has ended.
func End(ctx context.Context, tx *database.Tx, id string, why *fault.Error, now time.Time) error {
	return finish(ctx, tx, id, "", why, now)
}

// EndFor is End for the searches that some accounts are in.
func EndFor(ctx context.Context, tx *database.Tx, why *fault.Error, now time.Time, accounts ...int64) error {
	for _, account := range accounts {
		search, err := Of(ctx, tx, account, now)
		if err == nil && search.IsWaiting {
			err = End(ctx, tx, search.ID, why, now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Leave ends the search of an account that is deleted, or has chosen a character with another rating.
func Leave(ctx context.Context, tx *database.Tx, account int64) error {
	return EndFor(ctx, tx, fault.SearchEnded.New("a player of the search has left it; search again"), time.Now(), account)
}

func finish(ctx context.Context, tx *database.Tx, id, room string, why *fault.Error, now time.Time) error {
	ended, err := tx.Exec(ctx, `UPDATE searches SET ended_at = $2, room_id = $3, end_code = $4, end_message = $5 WHERE id = $1 AND ended_at = 0`,
		id, now.UnixMicro(), room, why.Code, why.Message)
	if err != nil || ended == 0 {
		return err
	}
	members, err := Members(ctx, tx, id)
	pushes.Send(tx, pushes.Push{To: members, Kind: service.PushSearch})
	return err
}
