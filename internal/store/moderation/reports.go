package moderation

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	maxOpenReports = 20
	reportLife     = 90 * 24 * time.Hour
)

// Report is a chat line that a player has shown to staff. Its ids are of accounts, and its names of characters.
type Report struct {
	ID           int64     `json:"id"`
	At           time.Time `json:"at"`
	Reporter     int64     `json:"reporter"`
	ReporterName string    `json:"reporter_name"`
	Sender       int64     `json:"sender"`
	SenderName   string    `json:"sender_name"`
	// Line tells one line from another.
	Line    string `json:"line"`
	Channel string `json:"channel"`
	Text    string `json:"text"`
	Reason  string `json:"reason"`
	Closed  bool   `json:"closed"`
}

// File stores a report. A player's second report of one line changes nothing.
func File(ctx context.Context, tx *database.Tx, r Report) error {
	open, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM reports WHERE reporter_id = $1 AND line <> $2 AND NOT closed`, r.Reporter, r.Line))
	if err != nil {
		return err
	}
	if open >= maxOpenReports {
		return fault.ListFull.New("staff have yet to read %d of your reports; block the player meanwhile", maxOpenReports)
	}
	_, err = tx.Exec(ctx, `INSERT INTO reports (reporter_id, reporter_name, sender_id, sender_name, line, channel, text, reason, reported_at, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		r.Reporter, r.ReporterName, r.Sender, r.SenderName, r.Line, r.Channel, r.Text, r.Reason, r.At.UnixMicro(), r.At.Add(reportLife).UnixMicro())
	return err
}

// Filter chooses reports. Zero fields but Limit choose all that are open.
type Filter struct {
	// Sender is the account that the reports are about, and Before a report's id.
	Sender, Before int64
	WithClosed     bool
	Limit          int
}

const selectReport = `SELECT id, reported_at, reporter_id, reporter_name, sender_id, sender_name, line, channel, text, reason, closed FROM reports `

func scanReport(row database.Row) (r Report, err error) {
	var at int64
	err = row.Scan(&r.ID, &at, &r.Reporter, &r.ReporterName, &r.Sender, &r.SenderName, &r.Line, &r.Channel, &r.Text, &r.Reason, &r.Closed)
	r.At = time.UnixMicro(at).UTC()
	return r, err
}

// Reports lists reports, newest first.
func Reports(ctx context.Context, q database.Querier, filter Filter) ([]Report, error) {
	where, values := `WHERE id < $1 AND ($2 OR NOT closed)`, []any{cmp.Or(filter.Before, math.MaxInt64), filter.WithClosed, filter.Limit}
	if filter.Sender != 0 {
		where, values = where+` AND sender_id = $4`, append(values, filter.Sender)
	}
	return database.All(ctx, q, scanReport, selectReport+where+` ORDER BY id DESC LIMIT $3`, values...)
}

// Close closes a report, with every other of the same line, and returns it.
func Close(ctx context.Context, tx *database.Tx, id int64) (Report, error) {
	r, err := scanReport(tx.QueryRow(ctx, selectReport+`WHERE id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return r, fault.BadRequest.New("no report has the id %d; list the reports again", id)
	}
	if err == nil {
		r.Closed = true
		_, err = tx.Exec(ctx, `UPDATE reports SET closed = TRUE WHERE sender_id = $1 AND line = $2`, r.Sender, r.Line)
	}
	return r, err
}

// ExportReports returns the reports that an account has made, or nil. Those about it are
// left out, since a reported whisper would name its reporter.
func ExportReports(ctx context.Context, q database.Querier, account int64) (any, error) {
	made, err := database.All(ctx, q, func(row database.Row) (map[string]any, error) {
		r, err := scanReport(row)
		return map[string]any{"at": r.At, "from": r.SenderName, "channel": r.Channel, "text": r.Text, "reason": r.Reason}, err
	}, selectReport+`WHERE reporter_id = $1 ORDER BY id`, account)
	if len(made) == 0 {
		return nil, err
	}
	return made, err
}
