package console

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
)

const auditPageSize = 50

type auditRecord struct {
	ID         int64     `json:"id"`
	At         time.Time `json:"at"`
	Staff      string    `json:"staff"`
	Address    string    `json:"address"`
	Action     string    `json:"action"`
	TargetID   int64     `json:"target_id"`
	TargetName string    `json:"target_name"`
	Detail     string    `json:"detail"`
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
