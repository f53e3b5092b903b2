package console

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/internal/service"
)

const auditPageSize = 50

// deed is what an action did, and to whom.
type deed struct {
	TargetID   int64  `json:"target_id"`
	TargetName string `json:"target_name"`
	Detail     string `json:"detail"`
}

// audited makes an action land together with its record, or not at all.
func audited(c *console, action string, act func(context.Context, *database.Tx, order) (deed, error)) call[order, service.Empty] {
	return func(ctx context.Context, from caller, o order) (service.Empty, error) {
		return service.Empty{}, c.DB.Tx(ctx, func(tx *database.Tx) error {
			done, err := act(ctx, tx, o)
			if err == nil {
				_, err = tx.Exec(ctx, `INSERT INTO audit (done_at, staff_id, staff_name, address, action, target_id, target_name, detail)
					VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
					time.Now().UnixMicro(), from.ID, from.Name, from.address, action, done.TargetID, done.TargetName, done.Detail)
			}
			return err
		})
	}
}

type auditRecord struct {
	deed
	ID      int64     `json:"id"`
	At      time.Time `json:"at"`
	Staff   string    `json:"staff"`
	Address string    `json:"address"`
	Action  string    `json:"action"`
}

type auditFilter struct {
	// Before is a record's id, and Account a target's. Zero means any.
	Before  int64 `json:"before"`
	Account int64 `json:"account"`
}

type auditPage struct {
	Records []auditRecord `json:"records,omitempty"`
	// Older is the Before of the next page, or zero.
	Older int64 `json:"older"`
}

func (c *console) listAudit(ctx context.Context, _ caller, filter auditFilter) (page auditPage, err error) {
	where, values := `id < $1`, []any{cmp.Or(filter.Before, math.MaxInt64), auditPageSize + 1}
	if filter.Account != 0 {
		where, values = where+` AND target_id = $3`, append(values, filter.Account)
	}
	page.Records, err = database.All(ctx, c.DB, func(row database.Row) (r auditRecord, err error) {
		var at int64
		err = row.Scan(&r.ID, &at, &r.Staff, &r.Address, &r.Action, &r.TargetID, &r.TargetName, &r.Detail)
		r.At = time.UnixMicro(at)
		return r, err
	}, `SELECT id, done_at, staff_name, address, action, target_id, target_name, detail FROM audit
		WHERE `+where+` ORDER BY id DESC LIMIT $2`, values...)
	if len(page.Records) > auditPageSize {
		page.Records, page.Older = page.Records[:auditPageSize], page.Records[auditPageSize-1].ID
	}
	return page, err
}
