package directory

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/ratings"
)

// admitsCharacter is true of a seat in match_seats that its account may take now.
const admitsCharacter = `admits AND character_id IN (SELECT id FROM characters WHERE account_id = $2 AND chosen)`

// seatIsTaken is true of the seat m, at the time $1, if its player is in the room or on the way.
const seatIsTaken = `(EXISTS (SELECT 1 FROM leases WHERE account_id = m.account_id AND room_id = m.room_id)
	OR m.admits AND EXISTS (SELECT 1 FROM tickets WHERE account_id = m.account_id AND room_id = m.room_id AND holds_seat AND expires_at > $1))`

// giveMatchSeat also closes any earlier match to the player.
func giveMatchSeat(ctx context.Context, tx *database.Tx, room string, member Member) error {
	_, err := tx.Exec(ctx, `UPDATE match_seats SET admits = FALSE WHERE account_id = $1 AND admits`, member.Account)
	if err == nil {
		_, err = tx.Exec(ctx, `INSERT INTO match_seats (room_id, account_id, character_id, team, rating, admits)
			SELECT $1, account_id, id, $3, $4, TRUE FROM characters WHERE account_id = $2 AND chosen`, room, member.Account, member.Team, member.Rating)
	}
	return err
}

// teamIn returns an account's team in a match, or refuses it.
func teamIn(ctx context.Context, tx *database.Tx, room string, account int64) (int, error) {
	team, err := database.Column[int](tx.QueryRow(ctx,
		`SELECT team FROM match_seats WHERE room_id = $1 AND account_id = $2 AND `+admitsCharacter+tx.ForUpdate(), room, account))
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.RoomLocked.New("the room is a match, and has no seat for this player; call find_match() to get one")
	}
	return team, err
}

// checkMatchSeats keeps strangers out of a match, even those who know its id.
func checkMatchSeats(ctx context.Context, tx *database.Tx, wanted room, who party) (err error) {
	byMatchmaker := who.passesLock && !who.byClient
	for i := 0; wanted.Match != nil && !byMatchmaker && err == nil && i < who.size(); i++ {
		_, err = teamIn(ctx, tx, wanted.ID, who.accounts[i])
	}
	return err
}

// takeMatchSeat judges the seat again, since it may have been given away after the ticket was issued.
func (r *redemption) takeMatchSeat(ctx context.Context, admission *service.Admission) (err error) {
	if r.room.Match == nil {
		return nil
	}
	if r.room.state == roomGone {
		return fault.RoomClosed.New("the match has ended")
	}
	var match struct{ Rules service.MatchRules }
	if err := json.Unmarshal(r.room.Match, &match); err != nil {
		return err
	}
	if admission.Team, err = teamIn(ctx, r.tx, r.room.ID, r.ticket.account); err == nil {
		admission.Rating, err = ratings.Of(ctx, r.tx, admission.Player.Character, match.Rules.RatingName)
	}
	return err
}

// SeatReplacements is SeatGroup for a running match. Those who left the teams that it fills lose their seats.
// After any error, tx must be rolled back.
func (d *Directory) SeatReplacements(ctx context.Context, tx *database.Tx, group Group, teamSize int) error {
	held, err := d.SeatGroup(ctx, tx, group)
	if err != nil {
		return err
	}
	// With the rows held, a player who is coming back either counts below, or is refused.
	if _, err := tx.Exec(ctx, `UPDATE match_seats SET admits = admits WHERE room_id = $1 AND admits`, held.Room); err != nil {
		return err
	}
	now := d.config.Now().UnixMicro()
	for _, member := range group.Members {
		_, err := tx.Exec(ctx, `UPDATE match_seats AS m SET admits = FALSE WHERE room_id = $2 AND team = $3 AND admits AND NOT `+seatIsTaken,
			now, held.Room, member.Team)
		if err != nil {
			return err
		}
		fits, err := database.Column[bool](tx.QueryRow(ctx, `SELECT finds_replacements AND
			(SELECT count(*) FROM match_seats m WHERE room_id = $2 AND team = $3 AND `+seatIsTaken+`) <= $4 FROM rooms WHERE id = $2`,
			now, held.Room, member.Team, teamSize))
		if err != nil {
			return err
		}
		if !fits {
			return fault.RoomFull.New("the match no longer wants a player on team %d", member.Team)
		}
	}
	return nil
}

// OpenMatch is a running match that asks for replacements.
type OpenMatch struct {
	service.Room
	Began time.Time
	// Seated has the players who are in it or on their way.
	Seated []Member
	// Searches are those of anyone who has had a seat in it.
	Searches map[string]bool
}

// OpenMatches returns the matches that ask for replacements and have a free seat, oldest first.
func (d *Directory) OpenMatches(ctx context.Context) ([]*OpenMatch, error) {
	now := d.config.Now()
	var all []*OpenMatch
	err := database.Each(ctx, d.db, func(row database.Row) error {
		var found service.Room
		var settings, details, search string
		var began int64
		var player Member
		var taken bool
		err := row.Scan(&found.ID, &found.Level, &found.GameVersion, &settings, &details, &began, &player.Rating, &player.Team, &taken, &search)
		if len(all) == 0 || all[len(all)-1].ID != found.ID {
			found.Settings, found.Match = json.RawMessage(settings), json.RawMessage(details)
			all = append(all, &OpenMatch{Room: found, Began: time.UnixMicro(began), Searches: map[string]bool{}})
		}
		match := all[len(all)-1]
		if match.Searches[search] = true; taken {
			match.Seated = append(match.Seated, player)
		}
		return err
	}, `SELECT r.id, r.level, r.game_version, r.settings, r.match_details, r.created_at, m.rating, m.team, `+seatIsTaken+`, coalesce(q.search_id, '')
		FROM rooms r JOIN servers s ON s.id = r.server_id JOIN match_seats m ON m.room_id = r.id LEFT JOIN search_members q ON q.account_id = m.account_id
		WHERE r.finds_replacements AND r.players BETWEEN 1 AND r.capacity - 1 AND s.seen_at >= $2 AND NOT s.draining AND NOT s.at_limit
		ORDER BY r.created_at, r.id`, now.UnixMicro(), d.freshSince(now))
	return all, err
}
