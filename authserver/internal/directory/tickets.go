package directory

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// pass is what a ticket stands for, besides its room.
type pass struct {
	// account is zero for a dedicated host.
	account    int64
	host       bool
	spawn      string
	afterClaim string
	client     string
	passesLock bool
	// heldFor makes it a held seat, which lasts that long, and whose secret is thrown away.
	heldFor time.Duration
}

func (r room) newTicket() service.Ticket {
	return service.Ticket{
		URL: cmp.Or(r.publicURL, "/play/"+r.server), Ticket: rand.Text(),
		Server: r.server, Room: r.ID, Level: r.Name, Code: r.Code, Key: r.Key,
	}
}

// issue makes a ticket. Only an account's newest ticket holds a seat, so that
// asking for many does not fill the rooms.
func (d *Directory) issue(ctx context.Context, tx *database.Tx, to room, bearer pass, now time.Time) (service.Ticket, error) {
	ticket := to.newTicket()
	if _, err := tx.Exec(ctx, `UPDATE tickets SET holds_seat = FALSE WHERE account_id = $1 AND holds_seat`, bearer.account); err != nil {
		return ticket, err
	}
	issued, err := tx.Exec(ctx, `
		INSERT INTO tickets (hash, account_id, room_id, spawn, host, after_claim, holds_seat, expires_at, client, held, passes_lock)
		SELECT $1, $2, id, $4, $5, $6, $7, $8, $9, $10, $11 FROM rooms WHERE id = $3`,
		hashOf(ticket.Ticket), bearer.account, to.ID, bearer.spawn, bearer.host, bearer.afterClaim, bearer.account != 0,
		now.Add(cmp.Or(bearer.heldFor, d.config.TicketLife)).UnixMicro(), bearer.client, bearer.heldFor != 0, bearer.passesLock)
	if err == nil && issued == 0 {
		err = errors.Join(database.ErrRace, fault.Unavailable.New("the room closed just as it was chosen; try again").After(time.Second))
	}
	return ticket, err
}

// usedTicket is a ticket in the hands of the one claim that may use it.
type usedTicket struct {
	pass
	hash []byte
	room string
	// fresh is set on the claim's first call, and granted once it has had its admission.
	fresh, granted bool
	// log is read with the ticket, to spare a query.
	log pushes.Log
}

func badTicket() error {
	return fault.BadTicket.New("the ticket is expired, used, forged or for another server; join again")
}

// readTicket finds a live ticket for this very process, and changes nothing.
func readTicket(ctx context.Context, q database.Querier, request service.RedeemRequest, now time.Time) (usedTicket, error) {
	ticket := usedTicket{hash: hashOf(request.Ticket)}
	err := q.QueryRow(ctx, `
		SELECT t.account_id, t.host, t.spawn, t.after_claim, t.client, t.passes_lock, t.room_id,
			coalesce(l.newest, 0), coalesce(l.regrouped, 0)
		FROM tickets t JOIN rooms r ON r.id = t.room_id JOIN servers s ON s.id = r.server_id LEFT JOIN push_log l ON l.id = 1
		WHERE t.hash = $1 AND t.expires_at > $2 AND s.incarnation = $3 AND coalesce(t.claim, '') IN ('', $4)`,
		ticket.hash, now.UnixMicro(), request.Incarnation, request.Claim).
		Scan(&ticket.account, &ticket.host, &ticket.spawn, &ticket.afterClaim, &ticket.client, &ticket.passesLock, &ticket.room,
			&ticket.log.Newest, &ticket.log.Regrouped)
	if errors.Is(err, sql.ErrNoRows) {
		err = badTicket()
	}
	return ticket, err
}

// use binds the ticket to a claim in one statement, so of any number of claims one wins.
// The ticket then lasts long enough for that claim to outwait a dead server's lease.
func (d *Directory) use(ctx context.Context, tx *database.Tx, ticket *usedTicket, claim string, now time.Time) error {
	won, err := tx.Exec(ctx, `UPDATE tickets SET claim = $2, expires_at = $3 WHERE hash = $1 AND claim IS NULL`,
		ticket.hash, claim, now.Add(d.config.TicketLife+2*d.config.LeaseTimeout).UnixMicro())
	if ticket.fresh = won > 0; err != nil || ticket.fresh {
		return err
	}
	err = tx.QueryRow(ctx, `SELECT granted FROM tickets WHERE hash = $1 AND claim = $2`, ticket.hash, claim).Scan(&ticket.granted)
	if errors.Is(err, sql.ErrNoRows) {
		err = badTicket()
	}
	return err
}

func hashOf(ticket string) []byte {
	sum := sha256.Sum256([]byte(ticket))
	return sum[:]
}
