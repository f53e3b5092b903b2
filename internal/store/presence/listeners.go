// Package presence knows which games listen for pushes, and so who is online.
//
// The table listeners follows what gateways report. Settle makes presence_online
// agree with it and with the leases, and tells friends and parties of each difference.
package presence

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// GatewayTimeout is how long a silent gateway's players stay online.
	GatewayTimeout = 4 * service.ListenersInterval
	// MaxListeners is how many games may listen for one account.
	MaxListeners = 16
)

// Store is the presence that is kept in a database.
type Store struct {
	DB *database.DB
	// LeaseTimeout is how long a silent game server's players count as being in its rooms.
	LeaseTimeout time.Duration
	// NoFriends keeps presence from friends.
	NoFriends bool
}

// Listen adds a listener, and returns its account.
func (s Store) Listen(ctx context.Context, token string, request service.ListenRequest, now time.Time) (id int64, err error) {
	err = s.DB.Tx(ctx, func(tx *database.Tx) error {
		who, err := account.Authenticate(ctx, tx, token, now)
		if err != nil {
			return err
		}
		id = who.ID
		login, err := account.LoginOf(ctx, tx, token)
		if err != nil {
			return err
		}
		others, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM listeners WHERE account_id = $1`, id))
		if err != nil {
			return err
		}
		if others >= MaxListeners {
			return fault.RateLimited.New("%d games are online with this account, which is the limit; close one", MaxListeners).After(GatewayTimeout)
		}
		err = addGateway(ctx, tx, request.Gateway, now)
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO listeners (gateway_id, number, account_id, chain_hash) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
				request.Gateway, request.Number, id, login)
		}
		if err != nil {
			return err
		}
		return s.update(ctx, tx, id, now)
	})
	return id, err
}

// addGateway also renews a gateway that had stopped reporting for want of listeners. It locks no row that is fresh.
func addGateway(ctx context.Context, tx *database.Tx, id string, now time.Time) error {
	_, err := tx.Exec(ctx, `UPDATE listening_gateways SET seen_at = $2 WHERE id = $1 AND seen_at < $3`, id, now.UnixMicro(), now.Add(-GatewayTimeout/2).UnixMicro())
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO listening_gateways (id, seen_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, now.UnixMicro())
	}
	return err
}

// Keep renews a gateway's listeners, and removes those that it no longer has or whose login has ended.
// It returns those of the report that are not kept.
func (s Store) Keep(ctx context.Context, report service.ListenerReport, now time.Time) (ended service.EndedListeners, err error) {
	db := s.DB.Urgent() // A storm of logins must not make a gateway look dead.
	if _, err := db.Exec(ctx, `UPDATE listening_gateways SET seen_at = $2 WHERE id = $1`, report.Gateway, now.UnixMicro()); err != nil {
		return ended, err
	}
	kept := make(map[int64]bool, len(report.Numbers))
	for _, number := range report.Numbers {
		kept[number] = false
	}
	var gone []int64
	err = database.Each(ctx, db, func(row database.Row) error {
		var number int64
		var loggedIn bool
		err := row.Scan(&number, &loggedIn)
		if _, reported := kept[number]; reported && loggedIn {
			kept[number] = true
		} else {
			gone = append(gone, number)
		}
		return err
	}, `SELECT l.number, coalesce(NOT g.voided, FALSE) FROM listeners l LEFT JOIN logins g ON g.chain_hash = l.chain_hash
		WHERE l.gateway_id = $1 AND l.number <= $2`, report.Gateway, report.Newest)
	if err == nil && len(gone) > 0 {
		err = db.Tx(ctx, func(tx *database.Tx) (err error) {
			for i := 0; err == nil && i < len(gone); i++ {
				_, err = tx.Exec(ctx, `DELETE FROM listeners WHERE gateway_id = $1 AND number = $2`, report.Gateway, gone[i])
			}
			return err
		})
	}
	for _, number := range report.Numbers {
		if !kept[number] {
			ended.Numbers = append(ended.Numbers, number)
		}
	}
	return ended, err
}

// DropSilentGateways removes the listeners of gateways that have stopped reporting.
func (s Store) DropSilentGateways(ctx context.Context, now time.Time) error {
	const silent = `FROM listening_gateways WHERE seen_at < $1`
	cutoff := now.Add(-GatewayTimeout).UnixMicro()
	found, err := database.Column[bool](s.DB.QueryRow(ctx, `SELECT EXISTS (SELECT 1 `+silent+`)`, cutoff))
	if found {
		_, err = s.DB.Exec(ctx, `DELETE `+silent, cutoff)
	}
	return err
}

// InUse reports whether anything is left that only time will remove.
func (s Store) InUse(ctx context.Context) (bool, error) {
	return database.Column[bool](s.DB.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM listening_gateways) OR EXISTS (SELECT 1 FROM presence_online)
		OR EXISTS (SELECT 1 FROM pushes) OR EXISTS (SELECT 1 FROM party_members)`))
}
