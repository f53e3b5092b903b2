package presence

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/parties"
)

// settleBatch is how many accounts one transaction holds.
const settleBatch = 50

// selectActual is what presence_online should hold. $1 is the oldest heartbeat of a running server.
const selectActual = `SELECT c.account_id, c.id AS character_id, CASE WHEN s.id IS NULL THEN '' ELSE coalesce(e.room_id, '') END AS room_id
	FROM listeners l JOIN characters c ON c.account_id = l.account_id AND c.chosen
	LEFT JOIN leases e ON e.account_id = l.account_id LEFT JOIN servers s ON s.incarnation = e.holder AND s.seen_at > $1`

// state is a row of presence_online. The zero state is offline.
type state struct {
	character int64
	room      string
}

// Settle announces everyone who has come, gone, or changed their room or character.
// Any number of authservers may run it at once.
func (s Store) Settle(ctx context.Context, now time.Time) error {
	differing, err := database.All(ctx, s.DB, database.Column[int64], `
		SELECT a.account_id FROM (`+selectActual+`) a LEFT JOIN presence_online p ON p.account_id = a.account_id
		WHERE p.account_id IS NULL OR p.character_id <> a.character_id OR p.room_id <> a.room_id
		UNION SELECT account_id FROM presence_online p WHERE NOT EXISTS (SELECT 1 FROM listeners l WHERE l.account_id = p.account_id)
		ORDER BY 1`, s.runningSince(now))
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(differing, settleBatch) {
		err := s.DB.Tx(ctx, func(tx *database.Tx) error {
			err := account.Lock(ctx, tx, batch...)
			for i := 0; err == nil && i < len(batch); i++ {
				err = s.update(ctx, tx, batch[i], now)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s Store) runningSince(now time.Time) int64 { return now.Add(-s.LeaseTimeout).UnixMicro() }

// update brings the presence of an account that tx holds up to date.
func (s Store) update(ctx context.Context, tx *database.Tx, id int64, now time.Time) error {
	var told, actual state
	err := tx.QueryRow(ctx, `SELECT coalesce(p.character_id, 0), coalesce(p.room_id, ''), coalesce(a.character_id, 0), coalesce(a.room_id, '')
		FROM (SELECT 1) one LEFT JOIN presence_online p ON p.account_id = $2 LEFT JOIN (`+selectActual+` WHERE l.account_id = $2 LIMIT 1) a ON TRUE`,
		s.runningSince(now), id).Scan(&told.character, &told.room, &actual.character, &actual.room)
	if err != nil || told == actual {
		return err
	}
	online := actual != state{}
	if online {
		_, err = tx.Exec(ctx, `INSERT INTO presence_online (account_id, character_id, room_id) VALUES ($1, $2, $3)
			ON CONFLICT (account_id) DO UPDATE SET character_id = $2, room_id = $3`, id, actual.character, actual.room)
	} else {
		_, err = tx.Exec(ctx, `DELETE FROM presence_online WHERE account_id = $1`, id)
	}
	if err == nil && told.character != actual.character {
		err = parties.NoteOnline(ctx, tx, id, online, now)
	}
	if err != nil || s.NoFriends {
		return err
	}
	return friends.Announce(ctx, tx, id)
}
