package matchmaking

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/searches"
)

var errTaken = errors.New("a search of the match has ended")

// seat gives a match its room and ends its searches, or does neither.
func (m *Matchmaker) seat(ctx context.Context, p plan) error {
	err := m.db.Tx(ctx, func(tx *database.Tx) error {
		match, err := hold(ctx, tx, p)
		if err != nil {
			return err
		}
		room, err := m.findRoom(ctx, tx, p, match)
		for _, search := range slices.Concat(p.teams...) {
			if err == nil {
				err = searches.Succeed(ctx, tx, search.ID, room, m.now())
			}
		}
		return err
	})
	if refused, ok := errors.AsType[*directory.MemberError](err); ok {
		// The others of the party are not told of a ban.
		why := fault.SearchEnded.New("a player of the search may not play just now")
		return m.db.Tx(ctx, func(tx *database.Tx) error { return searches.EndFor(ctx, tx, why, m.now(), refused.Account) })
	}
	return err
}

// hold locks the match's accounts, and then its searches. It fails unless all of those still wait.
func hold(ctx context.Context, tx *database.Tx, p plan) (service.Match, error) {
	match := service.Match{Rules: p.rules}
	var accounts []int64
	teams := map[int64]int{}
	for team, queue := range p.teams {
		for _, search := range queue {
			members, err := searches.Members(ctx, tx, search.ID)
			if err != nil {
				return match, err
			}
			for _, id := range members {
				accounts, teams[id] = append(accounts, id), team+1
			}
		}
	}
	if err := account.Lock(ctx, tx, accounts...); err != nil {
		return match, err
	}
	for _, search := range slices.Concat(p.teams...) {
		if waits, err := searches.Hold(ctx, tx, search.ID); err != nil {
			return match, err
		} else if !waits {
			return match, errTaken
		}
	}
	for _, id := range accounts {
		seat, err := seatFor(ctx, tx, id, p.rules)
		if err != nil {
			return match, err
		}
		seat.Team = teams[id]
		match.Seats = append(match.Seats, seat)
	}
	return match, nil
}

func (m *Matchmaker) findRoom(ctx context.Context, tx *database.Tx, p plan, match service.Match) (room string, err error) {
	group := directory.Group{
		Where: service.JoinRequest{Level: p.Level, GameVersion: p.GameVersion},
		Hold:  time.Duration(p.rules.ArrivalTime * float64(time.Second)),
	}
	for _, seat := range match.Seats {
		group.Members = append(group.Members, directory.Member{Account: seat.Account, Team: seat.Team, Rating: seat.Rating.Value})
	}
	if group.Match, err = json.Marshal(match); err != nil {
		return "", err
	}
	if p.open != nil {
		group.Where.Room = p.open.ID
		return p.open.ID, m.places.SeatReplacements(ctx, tx, group, p.rules.TeamSize)
	}
	group.Where.RoomOptions = service.RoomOptions{Capacity: p.rules.Teams * p.rules.TeamSize, Settings: json.RawMessage(p.Properties)}
	held, err := m.places.SeatGroup(ctx, tx, group)
	return held.Room, err
}
