package account

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Details is what an operator sees of an account.
type Details struct {
	service.Account
	// Password is "set", "none" for a guest, "imported" until the first login, or "expired".
	Password string `json:"password"`
	// Ban is nil unless the account is banned now.
	Ban       *Ban            `json:"ban"`
	CreatedAt time.Time       `json:"created_at"`
	SeenAt    time.Time       `json:"seen_at"`
	Imported  json.RawMessage `json:"imported,omitempty"`
}

// Ban keeps an account out.
type Ban struct {
	// Reason is shown to the player.
	Reason string `json:"reason"`
	// Until is zero for a ban with no end.
	Until time.Time `json:"until,omitzero"`
}

// Filter picks accounts. Its zero value picks all.
type Filter struct {
	// Search is part of the name of an account or of a character, or of an e-mail address, in any case.
	Search                           string
	Guests, Staff, Banned, OldHashes bool
	Limit                            int
}

func (s *Store) details(r record) Details {
	d := Details{Account: r.Account, Password: "set", CreatedAt: timeOf(r.createdAt), SeenAt: timeOf(r.seenAt), Imported: r.imported()}
	switch {
	case r.Guest:
		d.Password = "none"
	case r.passwordHash == expiredHash:
		d.Password = "expired"
	case strings.HasPrefix(r.passwordHash, password.TutorialPrefix):
		d.Password = "imported"
	}
	if r.ban(s.now()) != nil {
		d.Ban = &Ban{Reason: r.banReason}
		if r.bannedUntil != forever {
			d.Ban.Until = timeOf(r.bannedUntil)
		}
	}
	return d
}

// List returns the accounts that pass a filter, oldest first.
func (s *Store) List(ctx context.Context, filter Filter) (found []Details, err error) {
	err = s.Each(ctx, filter, func(one Details) error {
		found = append(found, one)
		return nil
	})
	return found, err
}

// Each is List for more accounts than fit in memory.
func (s *Store) Each(ctx context.Context, filter Filter, visit func(Details) error) error {
	query := selectRecords + `WHERE (name_key LIKE $1 ESCAPE '!' OR email LIKE $1 ESCAPE '!'
		OR id IN (SELECT account_id FROM characters WHERE id <> account_id AND name_key LIKE $1 ESCAPE '!'))`
	args := []any{"%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(names.Key(filter.Search)) + "%"}
	if filter.Guests {
		query += ` AND password_hash = ''`
	}
	if filter.Staff {
		query += ` AND staff`
	}
	if filter.OldHashes {
		query += ` AND ` + hasOldHash
	}
	if filter.Banned {
		query += ` AND banned_until > $2`
		args = append(args, s.now().UnixMicro())
	}
	query += ` ORDER BY id`
	if filter.Limit > 0 {
		query += fmt.Sprintf(` LIMIT %d`, filter.Limit)
	}
	return database.Each(ctx, s.db, func(row database.Row) error {
		r, err := scanRecord(row)
		if err != nil {
			return err
		}
		return visit(s.details(r))
	}, query, args...)
}

// Show returns one account. Here and in every operator's method, who is a name,
// or an id written as "id:42". Show, Ban and Unban also take the name of one of the account's characters.
func (s *Store) Show(ctx context.Context, who string) (Details, error) {
	return s.ShowIn(ctx, s.db, who)
}

// ShowIn is Show as part of the caller's transaction.
func (s *Store) ShowIn(ctx context.Context, q database.Querier, who string) (Details, error) {
	r, err := findPlayer(ctx, q, who)
	if err == nil {
		// Whoever looks at an account looks at its characters next, which one made by 0.1.0 may still lack.
		_, err = chosenCharacter(ctx, q, r)
	}
	return s.details(r), err
}

// findPlayer also knows an account by its characters, whose names are all that other players can report.
func findPlayer(ctx context.Context, q database.Querier, who string) (record, error) {
	r, err := findOwnName(ctx, q, who)
	if fault.AccountNotFound.Is(err) {
		return load(ctx, q, err, `id = (SELECT account_id FROM characters WHERE name_key = $1)`, names.Key(who))
	}
	return r, err
}

// find keeps an operator who means one character from renaming or deleting a whole account.
func find(ctx context.Context, q database.Querier, who string) (record, error) {
	r, err := findPlayer(ctx, q, who)
	if err == nil && names.Key(who) != names.Key(r.Name) && !strings.HasPrefix(who, "id:") {
		return record{}, fault.AccountNotFound.New("%q is a character of the account %q; give that name if you mean the whole account", who, r.Name)
	}
	return r, err
}

func findOwnName(ctx context.Context, q database.Querier, who string) (record, error) {
	missing := fault.AccountNotFound.New(`there is no account %q; give a name or id:NUMBER from "tickhall accounts list"`, who)
	if digits, isID := strings.CutPrefix(who, "id:"); isID {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return load(ctx, q, missing, `id = $1`, id)
		}
	}
	return load(ctx, q, missing, `name_key = $1`, names.Key(who))
}
