package directory

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/maintenance"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// plainJoin is a queued join that needs only a seat.
type plainJoin struct {
	*queuedJoin
	account int64
}

// joinBatch seats many players in one transaction, with a few statements for each room that they fill.
// It refuses nobody: whoever gets no ticket here goes through joinAlone, which knows every case.
func (d *Directory) joinBatch(ctx context.Context, batch []*queuedJoin) (tickets map[*queuedJoin]service.Ticket, err error) {
	err = d.db.Tx(ctx, func(tx *database.Tx) error {
		now := d.config.Now()
		tickets = map[*queuedJoin]service.Ticket{}
		if closed, err := maintenance.Read(ctx, tx); closed != nil || err != nil {
			return err
		}
		byLevel, err := d.plainJoins(ctx, tx, batch, now)
		// Locks are taken in one order.
		for _, level := range slices.Sorted(maps.Keys(byLevel)) {
			if err == nil && level != service.RelayLevel {
				err = d.seatAll(ctx, tx, level, byLevel[level], tickets, now)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return tickets, nil
}

// plainJoins leaves out whoever is refused, changes character, asks twice, or has a seat from another run of the game.
func (d *Directory) plainJoins(ctx context.Context, tx *database.Tx, batch []*queuedJoin, now time.Time) (map[string][]plainJoin, error) {
	tokens, accounts := make([]string, len(batch)), make([]int64, len(batch))
	for i, join := range batch {
		tokens[i] = join.request.Token
	}
	bearers, err := account.AuthenticateMany(ctx, tx, tokens, now)
	if err != nil {
		return nil, err
	}
	for i, bearer := range bearers {
		accounts[i] = bearer.Account
	}
	playingFrom := map[int64]string{}
	err = database.Each(ctx, tx, func(row database.Row) error {
		var id int64
		var client string
		err := row.Scan(&id, &client)
		playingFrom[id] = client
		return err
	}, `SELECT account_id, latest_client FROM leases WHERE account_id = ANY ($1) AND holder IS NOT NULL`, accounts)
	byLevel := map[string][]plainJoin{}
	for i := 0; err == nil && i < len(batch); i++ {
		request, id := batch[i].request, accounts[i]
		client, playing := playingFrom[id]
		switch {
		case id == 0, slices.Contains(accounts[:i], id), request.Character != 0 && request.Character != bearers[i].Character:
			continue
		case playing && (client == "" || client != request.Client):
			continue
		case request.Level == "":
			request.Level, err = saves.Level(ctx, tx, id)
		}
		level := cmp.Or(request.Level, d.config.StartLevel)
		byLevel[level] = append(byLevel[level], plainJoin{batch[i], id})
	}
	return byLevel, err
}

// seatAll fills one room after another, until all have a ticket or no room can be had.
func (d *Directory) seatAll(ctx context.Context, tx *database.Tx, level string, joins []plainJoin, tickets map[*queuedJoin]service.Ticket, now time.Time) error {
	accounts := make([]int64, len(joins))
	for i, join := range joins {
		accounts[i] = join.account
	}
	if _, err := tx.Exec(ctx, `UPDATE tickets SET holds_seat = FALSE WHERE account_id = ANY ($1) AND holds_seat`, accounts); err != nil {
		return err
	}
	for len(joins) > 0 {
		first := party{accounts: []int64{joins[0].account}, version: joins[0].request.GameVersion, byClient: true}
		found, made, err := d.anyRoom(ctx, tx, level, first, now)
		if _, refused := errors.AsType[*fault.Error](err); refused {
			return nil
		}
		taken := 0
		if err == nil && !made {
			taken, err = strangersIn(ctx, tx, found.ID, first, now)
		}
		// Whatever the count says now, anyRoom has found a seat for the first.
		fitting := min(max(found.Capacity-taken, 1), len(joins))
		if err == nil {
			err = d.issueAll(ctx, tx, found, joins[:fitting], tickets, now)
		}
		if err != nil {
			return err
		}
		joins = joins[fitting:]
	}
	return nil
}

// issueAll is issue for many plain tickets.
func (d *Directory) issueAll(ctx context.Context, tx *database.Tx, to room, joins []plainJoin, tickets map[*queuedJoin]service.Ticket, now time.Time) error {
	hashes, accounts, clients := make([][]byte, len(joins)), make([]int64, len(joins)), make([]string, len(joins))
	for i, join := range joins {
		ticket := to.newTicket()
		tickets[join.queuedJoin], hashes[i], accounts[i], clients[i] = ticket, hashOf(ticket.Ticket), join.account, join.request.Client
	}
	// If the room has just been removed, the broken reference has the transaction run again.
	_, err := tx.Exec(ctx, `INSERT INTO tickets (hash, account_id, client, room_id, expires_at, spawn, host, after_claim, holds_seat)
		SELECT t.*, $4, $5, '', FALSE, '', TRUE FROM unnest($1::bytea[], $2::bigint[], $3::text[]) t`,
		hashes, accounts, clients, to.ID, now.Add(d.config.TicketLife).UnixMicro())
	return err
}
