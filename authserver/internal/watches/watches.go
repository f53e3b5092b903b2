// Package watches carries the live view of a room from its game server to the admin console.
// It goes through the database, so the two may be talking to different authservers.
package watches

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// watchLife is how long a game server goes on showing what nobody asks for any more.
const watchLife = 10 * time.Second

// View is a game server's latest answer to a watch.
type View struct {
	// LiveMap is a service.LiveMap, or nil before the first answer.
	LiveMap json.RawMessage `json:"live_map"`
	// Age is that of LiveMap, in seconds.
	Age       float64 `json:"age"`
	OutlineID string  `json:"outline_id"`
	// Outline is a service.Outline, or nil if the caller has it.
	Outline json.RawMessage `json:"outline"`
}

// Renew keeps a server showing a room for a while, and returns the latest view.
func Renew(ctx context.Context, db *database.DB, server string, watch service.Watch, now time.Time) (view View, err error) {
	if _, err := db.Exec(ctx, `DELETE FROM watches WHERE expires_at < $1`, now.UnixMicro()); err != nil {
		return view, err
	}
	var liveMap, outline string
	var seenAt int64
	err = db.Tx(ctx, func(tx *database.Tx) error {
		return tx.QueryRow(ctx, `INSERT INTO watches (server, room, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (server, room) DO UPDATE SET expires_at = $3
			RETURNING sight, seen_at, outline_id, CASE WHEN outline_id = $4 THEN '' ELSE outline END`,
			server, watch.Room, now.Add(watchLife).UnixMicro(), watch.OutlineID).Scan(&liveMap, &seenAt, &view.OutlineID, &outline)
	})
	if liveMap != "" {
		view.LiveMap, view.Age = json.RawMessage(liveMap), now.Sub(time.UnixMicro(seenAt)).Seconds()
	}
	if outline != "" {
		view.Outline = json.RawMessage(outline)
	}
	return view, err
}

// Store keeps a game server's answer, unless the watch has ended.
func Store(ctx context.Context, db *database.DB, report service.WatchReport, now time.Time) error {
	liveMap, err := json.Marshal(report.LiveMap)
	if err != nil {
		return err
	}
	columns, values := `sight = $3, seen_at = $4`, []any{report.Server, report.Room, string(liveMap), now.UnixMicro()}
	if report.Outline != nil {
		outline, err := json.Marshal(report.Outline)
		if err != nil {
			return err
		}
		columns, values = columns+`, outline_id = $5, outline = $6`, append(values, report.OutlineID, string(outline))
	}
	_, err = db.Exec(ctx, `UPDATE watches SET `+columns+` WHERE server = $1 AND room = $2`, values...)
	return err
}

// Active returns the watches that have not ended, by server.
func Active(ctx context.Context, q database.Querier, now time.Time) (map[string][]service.Watch, error) {
	watches := map[string][]service.Watch{}
	err := database.Each(ctx, q, func(row database.Row) error {
		var server string
		var watch service.Watch
		err := row.Scan(&server, &watch.Room, &watch.OutlineID)
		watches[server] = append(watches[server], watch)
		return err
	}, `SELECT server, room, outline_id FROM watches WHERE expires_at > $1 ORDER BY server, room`, now.UnixMicro())
	return watches, err
}
