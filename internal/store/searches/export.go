package searches

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Export is Of for a player's export, with the search's properties.
func Export(ctx context.Context, q database.Querier, account int64) (any, error) {
	search, err := Of(ctx, q, account, time.Now())
	if search.ID == "" {
		return nil, err
	}
	properties, err := database.Column[string](q.QueryRow(ctx, `SELECT coalesce(max(properties), '') FROM searches WHERE id = $1`, search.ID))
	return struct {
		service.Search
		Properties json.RawMessage `json:"properties,omitempty"`
	}{search, json.RawMessage(properties)}, err
}

// ExportSeats returns the seats that an account's searches have found, in matches that still run.
func ExportSeats(ctx context.Context, q database.Querier, account int64) (any, error) {
	type seat struct {
		Room  string `json:"room"`
		Level string `json:"level"`
		Team  int    `json:"team"`
	}
	seats, err := database.All(ctx, q, func(row database.Row) (s seat, err error) {
		err = row.Scan(&s.Room, &s.Level, &s.Team)
		return s, err
	}, `SELECT r.id, r.level, m.team FROM match_seats m JOIN rooms r ON r.id = m.room_id WHERE m.account_id = $1 ORDER BY r.created_at`, account)
	if len(seats) == 0 {
		return nil, err
	}
	return seats, err
}
