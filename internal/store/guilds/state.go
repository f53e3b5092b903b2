package guilds

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// State returns the caller's guild, invitations and requests.
func (s *Store) State(ctx context.Context, call service.AccountCall[service.Empty]) (state service.GuildState, err error) {
	who, err := account.Authenticate(ctx, s.db, call.Token, s.now())
	if err != nil {
		return state, err
	}
	err = s.db.Snapshot(ctx, func(tx *database.Tx) (err error) {
		state, err = stateOf(ctx, tx, who.Character, s.now())
		return err
	})
	if err == nil && state.ID != 0 && state.Members[0].Role != service.GuildOwner {
		err = s.findHeir(ctx, state.ID)
	}
	state.Capacity = s.capacity
	return state, err
}

// findHeir mends a guild whose owner was deleted by an authserver of 0.1.0, which knows no guilds.
func (s *Store) findHeir(ctx context.Context, id int64) error {
	return s.db.Tx(ctx, func(tx *database.Tx) error {
		g, err := lock(ctx, tx, id)
		if fault.GuildNotFound.Is(err) || (err == nil && len(g.members) == 0) {
			return nil
		}
		if err != nil {
			return err
		}
		return g.ensureOwner(ctx)
	})
}

func stateOf(ctx context.Context, q database.Querier, me character.Character, now time.Time) (state service.GuildState, err error) {
	if state.Invitations, err = offersOf(ctx, q, me, now, `o.sender_id <> o.character_id`); err != nil {
		return state, err
	}
	if state.Requests, err = offersOf(ctx, q, me, now, `o.sender_id = o.character_id`); err != nil {
		return state, err
	}
	if state.ID, err = idOf(ctx, q, me.ID); err != nil || state.ID == 0 {
		return state, err
	}
	own, err := Show(ctx, q, state.ID)
	if err != nil {
		return state, err
	}
	for _, m := range own.Members {
		state.Members = append(state.Members, m.GuildPerson)
		if m.Character == me.ID {
			state.Name, state.Role = own.Name, m.Role
		}
	}
	if ranks[state.Role] < ranks[service.GuildOfficer] {
		return state, nil
	}
	if state.Applicants, err = outsidersOf(ctx, q, state.ID, me, now, `o.sender_id = o.character_id`); err != nil {
		return state, err
	}
	state.Invitees, err = outsidersOf(ctx, q, state.ID, me, now, `o.sender_id <> o.character_id`)
	return state, err
}

// offersOf lists a character's offers of one kind, newest first, and one for each guild.
func offersOf(ctx context.Context, q database.Querier, me character.Character, now time.Time, kind string) (offers []service.GuildOffer, err error) {
	err = database.Each(ctx, q, func(row database.Row) error {
		var offer service.GuildOffer
		err := row.Scan(&offer.Guild, &offer.Name, &offer.From)
		if !slices.ContainsFunc(offers, func(other service.GuildOffer) bool { return other.Guild == offer.Guild }) {
			offers = append(offers, offer)
		}
		return err
	}, `SELECT g.id, g.name, c.name FROM guild_offers o JOIN guilds g ON g.id = o.guild_id JOIN characters c ON c.id = o.sender_id
		WHERE o.character_id = $1 AND o.expires_at > $2 AND `+kind+` AND `+senderNotBlockedBy(3)+` ORDER BY o.expires_at DESC, g.id LIMIT $4`,
		me.ID, now.UnixMicro(), me.Account, maxListed)
	return offers, err
}

// outsidersOf lists those who have an offer of one kind with a guild, newest first.
func outsidersOf(ctx context.Context, q database.Querier, id int64, me character.Character, now time.Time, kind string) ([]service.GuildPerson, error) {
	return database.All(ctx, q, func(row database.Row) (person service.GuildPerson, err error) {
		err = row.Scan(&person.Character, &person.Name)
		return person, err
	}, `SELECT c.id, c.name FROM guild_offers o JOIN characters c ON c.id = o.character_id
		WHERE o.guild_id = $1 AND o.expires_at > $2 AND `+kind+` AND `+senderNotBlockedBy(3)+`
		GROUP BY c.id, c.name ORDER BY max(o.expires_at) DESC, c.id LIMIT $4`, id, now.UnixMicro(), me.Account, maxListed)
}

// Search finds guilds by a part of their name.
func (s *Store) Search(ctx context.Context, call service.AccountCall[service.GuildSearchArgs]) (list service.GuildList, err error) {
	if _, err = s.caller(ctx, call.Token); err == nil {
		list.Guilds, err = List(ctx, s.db, call.Args.Text, maxListed)
	}
	return list, err
}
