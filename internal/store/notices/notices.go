// Package notices keeps the texts that staff show to everyone who plays, until each game server has fetched them.
package notices

import (
	"context"
	"crypto/rand"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	maxText = 1 << 10
	// life is how long a notice waits for a server that is out of reach.
	life = time.Minute
)

// Announce shows a text to everyone who is playing.
func Announce(ctx context.Context, q database.Querier, text string, now time.Time) error {
	return post(ctx, q, text, false, now)
}

// Warn is Announce for the start of maintenance.
func Warn(ctx context.Context, q database.Querier, text string, now time.Time) error {
	return post(ctx, q, text, true, now)
}

func post(ctx context.Context, q database.Querier, text string, maintenance bool, now time.Time) error {
	if err := CheckText(text); err != nil {
		return err
	}
	_, err := q.Exec(ctx, `INSERT INTO notices (id, text, maintenance, posted_at) VALUES ($1, $2, $3, $4)`, rand.Text(), text, maintenance, now.UnixMicro())
	return err
}

// CheckText refuses what cannot be shown to players.
func CheckText(text string) error {
	if strings.TrimSpace(text) == "" || len(text) > maxText || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fault.BadRequest.New("a message for players must be plain text of 1 to %d bytes", maxText)
	}
	return nil
}

// Recent returns the notices that are still due, oldest first.
func Recent(ctx context.Context, q database.Querier, now time.Time) ([]service.Notice, error) {
	return database.All(ctx, q, func(row database.Row) (notice service.Notice, err error) {
		err = row.Scan(&notice.ID, &notice.Text, &notice.Maintenance)
		return notice, err
	}, `SELECT id, text, maintenance FROM notices WHERE posted_at > $1 ORDER BY posted_at, id`, now.Add(-life).UnixMicro())
}

// Sweep removes the notices that are no longer due.
func Sweep(ctx context.Context, q database.Querier, now time.Time) error {
	_, err := q.Exec(ctx, `DELETE FROM notices WHERE posted_at < $1`, now.Add(-life).UnixMicro())
	return err
}
