package chat

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// The channels that need no joining.
const (
	party   = "party"
	guild   = "guild"
	whisper = "whisper"
)

// channel is one that a character is in.
type channel struct {
	name string
	// id is the party's, the guild's or, for whispers, the character's. A named channel has none.
	id int64
}

// history cannot be mistaken for a named channel's, as a name holds no colon.
func (c channel) history() string {
	if c.id == 0 {
		return c.name
	}
	return fmt.Sprintf("%s:%d", c.name, c.id)
}

func (s *Store) channelsOf(ctx context.Context, q database.Querier, me character.Character) ([]channel, error) {
	channels, err := database.All(ctx, q, func(row database.Row) (c channel, err error) {
		err = row.Scan(&c.name, &c.id)
		return c, err
	}, `SELECT 'party', party_id FROM party_members WHERE account_id = $1 AND NOT $3
		UNION ALL SELECT 'guild', guild_id FROM guild_members WHERE character_id = $2 AND NOT $4
		UNION ALL SELECT channel, 0 FROM channel_members WHERE character_id = $2`, me.Account, me.ID, s.config.NoParties, s.config.NoGuilds)
	return append(channels, channel{whisper, me.ID}), err
}

// channelOf refuses an outsider in the same words whether or not anyone is in the channel.
func (s *Store) channelOf(ctx context.Context, q database.Querier, me character.Character, name string) (channel, error) {
	name = strings.ToLower(name)
	channels, err := s.channelsOf(ctx, q, me)
	switch at := slices.IndexFunc(channels, func(c channel) bool { return c.name == name }); {
	case err != nil:
		return channel{}, err
	case at >= 0:
		return channels[at], nil
	case name == party || name == guild:
		return channel{}, fault.NotInChannel.New("you are in no %s", name)
	default:
		return channel{}, fault.NotInChannel.New("you are not in the channel %.64q; join it first", name)
	}
}

// listeners returns the accounts that play a member of a channel other than whisper.
// Those who are offline count too, since a game that was away for a moment catches up on its pushes.
func (c channel) listeners(ctx context.Context, q database.Querier) ([]int64, error) {
	const playing = `SELECT c.account_id FROM %s m JOIN characters c ON c.id = m.character_id AND c.chosen WHERE m.%s = $1`
	switch c.name {
	case party:
		return database.All(ctx, q, database.Column[int64], `SELECT account_id FROM party_members WHERE party_id = $1`, c.id)
	case guild:
		return database.All(ctx, q, database.Column[int64], fmt.Sprintf(playing, "guild_members", "guild_id"), c.id)
	default:
		return database.All(ctx, q, database.Column[int64], fmt.Sprintf(playing, "channel_members", "channel"), c.name)
	}
}

func namedChannel(name string) (string, error) {
	name = strings.ToLower(name)
	if slices.Contains([]string{party, guild, whisper, "room", "nearby"}, name) {
		return "", fault.NameReserved.New("the channel %q is built in, and cannot be joined or left; choose another name", name)
	}
	return name, names.Check(name)
}

// Join puts the caller into a named channel. A channel exists while it has members.
func (s *Store) Join(ctx context.Context, call service.AccountCall[service.ChannelArgs]) (service.Empty, error) {
	return service.Empty{}, s.db.Tx(ctx, func(tx *database.Tx) error {
		who, err := account.Authenticate(ctx, tx, call.Token, s.config.Now())
		if err != nil {
			return err
		}
		name, err := namedChannel(call.Args.Channel)
		if err != nil {
			return err
		}
		joined, err := joinedBy(ctx, tx, who.Character.ID)
		if err != nil || slices.Contains(joined, name) {
			return err
		}
		if len(joined) >= maxChannels {
			return fault.ListFull.New("you may be in %d channels; first leave one of %s", maxChannels, strings.Join(joined, ", "))
		}
		if err := makeRoom(ctx, tx, name); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO channel_members (channel, character_id, joined_at) VALUES ($1, $2, $3)`, name, who.Character.ID, s.config.Now().UnixMicro())
		return err
	})
}

// makeRoom frees a place in a full channel, at the cost of the absent member who joined first.
func makeRoom(ctx context.Context, tx *database.Tx, name string) error {
	if err := tx.LockName(ctx, "channel "+name); err != nil {
		return err
	}
	members, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM channel_members WHERE channel = $1`, name))
	if err != nil || members < maxMembers {
		return err
	}
	freed, err := tx.Exec(ctx, `DELETE FROM channel_members WHERE channel = $1 AND character_id = (
		SELECT c.id FROM channel_members m JOIN characters c ON c.id = m.character_id WHERE m.channel = $1
		AND NOT (c.chosen AND EXISTS (SELECT 1 FROM presence_online WHERE account_id = c.account_id)) ORDER BY m.joined_at LIMIT 1)`, name)
	if err == nil && freed == 0 {
		err = fault.ChannelFull.New("the channel %q has %d members online; join another", name, maxMembers)
	}
	return err
}

func joinedBy(ctx context.Context, q database.Querier, characterID int64) ([]string, error) {
	return database.All(ctx, q, database.Column[string], `SELECT channel FROM channel_members WHERE character_id = $1 ORDER BY channel`, characterID)
}

// Leave takes the caller out of a named channel.
func (s *Store) Leave(ctx context.Context, call service.AccountCall[service.ChannelArgs]) (service.Empty, error) {
	who, err := account.Authenticate(ctx, s.db, call.Token, s.config.Now())
	if err != nil {
		return service.Empty{}, err
	}
	name, err := namedChannel(call.Args.Channel)
	if err == nil {
		_, err = s.db.Exec(ctx, `DELETE FROM channel_members WHERE channel = $1 AND character_id = $2`, name, who.Character.ID)
	}
	return service.Empty{}, err
}

// ForgetGuild deletes the history of a guild that ends.
func ForgetGuild(ctx context.Context, tx *database.Tx, id int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM chat_lines WHERE history = $1`, channel{guild, id}.history())
	return err
}
