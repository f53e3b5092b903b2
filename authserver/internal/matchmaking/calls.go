package matchmaking

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/store/ratings"
	"github.com/tickhall/tickhall/internal/store/searches"
)

// Find queues the caller, with the party that they lead if withParty is set.
func (m *Matchmaker) Find(ctx context.Context, call service.AccountCall[service.FindMatchArgs], withParty bool) (own service.Search, err error) {
	me, err := account.Authenticate(ctx, m.db, call.Token, m.now())
	if err != nil {
		return own, err
	}
	// The gateway gives no address if it runs with no rate limits.
	if wait := m.searchRate.Take(strconv.FormatInt(me.ID, 10), 1, m.now()); wait > 0 && call.Address != "" {
		return own, fault.RateLimited.New("too many searches: the limit is %d a minute; try again shortly", searchesPerMinute).After(wait)
	}
	properties, err := canonical(call.Args.Properties)
	if err != nil {
		return own, err
	}
	where, err := m.places.CheckSearch(ctx, m.db, me, service.JoinRequest{
		Level: call.Args.Level, GameVersion: call.Args.GameVersion, RoomOptions: service.RoomOptions{Settings: properties},
	})
	if err != nil {
		return own, err
	}
	defer m.Wake()
	err = m.db.Tx(ctx, func(tx *database.Tx) error {
		members, err := gather(ctx, tx, me.ID, withParty)
		if err != nil {
			return err
		}
		search := searches.Search{
			ID: call.Args.ID, Pool: searches.Pool{Level: where.Level, GameVersion: where.GameVersion, Properties: string(where.Settings)},
			Players: len(members), BeganAt: m.now().UnixMicro(),
		}
		if search.Rating, err = m.rate(ctx, tx, search.Level, members); err != nil {
			return err
		}
		if err := searches.Begin(ctx, tx, search, members); err != nil {
			return err
		}
		own, err = searches.Of(ctx, tx, me.ID, m.now())
		return err
	})
	return own, err
}

// canonical gives equal properties the same text, whatever their order, and 1.0 the text of 1.
func canonical(properties json.RawMessage) (json.RawMessage, error) {
	if len(properties) == 0 {
		return nil, nil
	}
	var decoded map[string]any
	if err := json.Unmarshal(properties, &decoded); err != nil {
		return nil, fault.BadRequest.New(`a search's properties must be a dictionary, such as {"mode": "ranked"}`)
	}
	return json.Marshal(decoded)
}

// gather returns those who search with an account, and holds them and their party.
func gather(ctx context.Context, tx *database.Tx, me int64, withParty bool) ([]int64, error) {
	if !withParty {
		return []int64{me}, account.Lock(ctx, tx, me)
	}
	party, err := parties.LockWhole(ctx, tx, me)
	if err != nil || party.ID == 0 {
		return []int64{me}, err
	}
	return party.Members, party.CheckLeader(me)
}

// rate returns the members' mean rating, or why they cannot search for a level's match.
func (m *Matchmaker) rate(ctx context.Context, tx *database.Tx, level string, members []int64) (mean float64, err error) {
	rules, err := m.places.MatchRules(ctx, tx, level)
	if err != nil {
		return 0, err
	}
	if len(members) > rules.TeamSize {
		return 0, fault.PartyTooLarge.New("the party has %d players, and a team of %q only %d; search with fewer", len(members), level, rules.TeamSize)
	}
	for _, id := range members {
		seat, err := seatFor(ctx, tx, id, rules)
		if err != nil {
			return 0, err
		}
		online, err := pushes.Online(ctx, tx, id)
		if err != nil {
			return 0, err
		}
		if !online {
			return 0, fault.PlayerOffline.New("%s is offline; wait for them, or remove them from the party", seat.Name)
		}
		mean += seat.Rating.Value / float64(len(members))
	}
	return mean, nil
}

func seatFor(ctx context.Context, tx *database.Tx, id int64, rules service.MatchRules) (service.MatchSeat, error) {
	chosen, err := character.Chosen(ctx, tx, id)
	if err != nil {
		return service.MatchSeat{}, err
	}
	rating, err := ratings.Of(ctx, tx, chosen.ID, rules.RatingName)
	return service.MatchSeat{Account: id, Character: chosen.ID, Name: chosen.Name, Rating: rating}, err
}

// Cancel ends the caller's search, for their whole party, unless it has found its match.
func (m *Matchmaker) Cancel(ctx context.Context, call service.AccountCall[service.CancelSearchArgs]) (own service.Search, err error) {
	me, err := account.Authenticate(ctx, m.db, call.Token, m.now())
	if err != nil {
		return own, err
	}
	err = m.db.Tx(ctx, func(tx *database.Tx) error {
		if own, err = searches.Of(ctx, tx, me.ID, m.now()); err != nil || own.ID != call.Args.ID {
			return err
		}
		if err := searches.End(ctx, tx, own.ID, searches.Cancelled("the search was cancelled by "+me.Character.Name), m.now()); err != nil {
			return err
		}
		own, err = searches.Of(ctx, tx, me.ID, m.now())
		return err
	})
	return own, err
}

// Search returns the caller's latest search.
func (m *Matchmaker) Search(ctx context.Context, call service.AccountCall[service.Empty]) (service.Search, error) {
	me, err := account.Authenticate(ctx, m.db, call.Token, m.now())
	if err != nil {
		return service.Search{}, err
	}
	return searches.Of(ctx, m.db, me.ID, m.now())
}

// Rating returns one rating of the caller's character.
func (m *Matchmaker) Rating(ctx context.Context, call service.AccountCall[service.RatingArgs]) (service.Rating, error) {
	me, err := account.Authenticate(ctx, m.db, call.Token, m.now())
	if err != nil {
		return service.Rating{}, err
	}
	if !service.IsRatingName(call.Args.Name) {
		return service.Rating{}, fault.BadRequest.New("a rating's name is plain text of 1 to 128 characters")
	}
	return ratings.Of(ctx, m.db, me.Character.ID, call.Args.Name)
}
