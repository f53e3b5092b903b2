package friends

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"unicode"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// selectFriends joins no presence to an account that hides.
const selectFriends = `SELECT a.id, a.name, p.account_id IS NOT NULL, coalesce(c.name, ''), coalesce(r.name, ''),
		coalesce(s.status, ''), coalesce(NOT r.private, FALSE)
	FROM accounts a LEFT JOIN presence_settings s ON s.account_id = a.id
	LEFT JOIN presence_online p ON p.account_id = a.id AND NOT coalesce(s.hidden, FALSE)
	LEFT JOIN characters c ON c.id = p.character_id LEFT JOIN rooms r ON r.id = p.room_id `

func scanFriend(row database.Row) (f service.Friend, err error) {
	if err = row.Scan(&f.Account, &f.Name, &f.Online, &f.CharacterName, &f.Level, &f.Status, &f.CanJoin); !f.Online {
		f.Status = ""
	}
	return f, err
}

// SeesOnline reports whether other is a friend who shows as online.
func SeesOnline(ctx context.Context, q database.Querier, me, other int64) (bool, error) {
	friend, err := scanFriend(q.QueryRow(ctx,
		selectFriends+`JOIN friend_links l ON l.other_id = a.id WHERE l.account_id = $1 AND a.id = $2 AND l.accepted`, me, other))
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return friend.Online, err
}

// Announce tells an account's friends that its row in presence_online has changed, unless it hides.
// Tx must hold the account, so that no friend is added or blocked meanwhile.
func Announce(ctx context.Context, tx *database.Tx, account int64) error {
	_, hidden, err := settings(ctx, tx, account)
	if err != nil || hidden {
		return err
	}
	return announce(ctx, tx, account)
}

func announce(ctx context.Context, tx *database.Tx, account int64) error {
	to, err := database.All(ctx, tx, database.Column[int64], `SELECT other_id FROM friend_links WHERE account_id = $1 AND accepted`, account)
	if err != nil || len(to) == 0 {
		return err
	}
	shown, err := scanFriend(tx.QueryRow(ctx, selectFriends+`WHERE a.id = $1`, account))
	pushes.Send(tx, pushes.Push{To: to, From: account, Kind: service.PushPresence, Body: shown})
	return err
}

// SetPresence sets the status text of an account that tx holds, or whether it hides.
func SetPresence(ctx context.Context, tx *database.Tx, me int64, change service.PresenceArgs) error {
	oldStatus, wasHidden, err := settings(ctx, tx, me)
	status, hidden := oldStatus, wasHidden
	if change.Status != nil {
		status = *change.Status
	}
	if change.Hidden != nil {
		hidden = *change.Hidden
	}
	if strings.ContainsFunc(status, unicode.IsControl) {
		return fault.BadRequest.New("a status is one line of text; leave out line breaks and other control characters")
	}
	if err != nil || (status == oldStatus && hidden == wasHidden) {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO presence_settings (account_id, hidden, status) VALUES ($1, $2, $3)
		ON CONFLICT (account_id) DO UPDATE SET hidden = $2, status = $3`, me, hidden, status)
	if err != nil {
		return err
	}
	pushes.Send(tx, pushes.Push{To: []int64{me}, Kind: service.PushFriends})
	// A push about a player who looks offline would give them away.
	if online, err := pushes.Online(ctx, tx, me); err != nil || !online || (hidden && wasHidden) {
		return err
	}
	return announce(ctx, tx, me)
}

func settings(ctx context.Context, q database.Querier, account int64) (status string, hidden bool, err error) {
	err = database.Each(ctx, q, func(row database.Row) error { return row.Scan(&status, &hidden) },
		`SELECT status, hidden FROM presence_settings WHERE account_id = $1`, account)
	return status, hidden, err
}
