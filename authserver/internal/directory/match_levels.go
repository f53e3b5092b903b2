package directory

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

func encodeMatchRules(rules *service.MatchRules) string {
	if rules == nil {
		return ""
	}
	encoded, _ := json.Marshal(rules) // They came as JSON.
	return string(encoded)
}

// MatchRules returns a level's rules. While servers differ, as in an upgrade, the newest that runs decides.
func (d *Directory) MatchRules(ctx context.Context, tx *database.Tx, level string) (rules service.MatchRules, err error) {
	now := d.config.Now()
	encoded, err := database.Column[string](tx.QueryRow(ctx, `SELECT l.match_rules FROM server_levels l JOIN servers s ON s.id = l.server_id
		WHERE l.level = $1 AND s.seen_at > 0 ORDER BY s.seen_at >= $2 DESC, s.started_at DESC LIMIT 1`, level, d.freshSince(now)))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return rules, d.whyNoServer(ctx, tx, level, party{}, now)
	case err != nil:
		return rules, err
	case encoded == "":
		return rules, fault.NoQueue.New("the level %q has no matchmaking; add a TickhallMatch node to its scene, and export the level", level)
	}
	return rules, json.Unmarshal([]byte(encoded), &rules)
}

// CheckSearch refuses a search as Join would refuse its room. The reply has the settings compacted,
// and the PoolVersion.
func (d *Directory) CheckSearch(ctx context.Context, q database.Querier, who account.Identity, where service.JoinRequest) (service.JoinRequest, error) {
	where, err := d.checkJoin(where)
	if err != nil {
		return where, err
	}
	where.GameVersion = d.PoolVersion(where.GameVersion)
	return where, checkMaintenance(ctx, q, who)
}

// PoolVersion returns one value for all the game versions that may share a room.
func (d *Directory) PoolVersion(version string) string {
	if d.config.MixGameVersions {
		return d.config.MinGameVersion
	}
	return version
}
