package authserver

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// largestParty bounds SocialConfig.MaxPartySize.
const largestParty = 64

// largestGuild bounds SocialConfig.MaxGuildMembers, since every member loads the whole list after each change.
const largestGuild = 500

// SocialConfig is the operator's policy for what players do together. Zero picks
// each default. Authservers that share a database need the same values.
type SocialConfig struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// Each of these turns a part off. What it has stored stays.
	NoFriends, NoParties, NoGuilds, NoChat, NoMatchmaking bool
	// MaxPartySize is the most players in one party, up to 64. The default is 8.
	MaxPartySize int
	// MaxGuildMembers is the most members of one guild, up to 500. The default is 100.
	MaxGuildMembers int
}

func (c SocialConfig) check() error {
	if c.MaxPartySize < 0 || c.MaxPartySize > largestParty {
		return fmt.Errorf("--max-party-size is %d; make it from 1 to %d, or leave it out for the default", c.MaxPartySize, largestParty)
	}
	if c.MaxGuildMembers < 0 || c.MaxGuildMembers > largestGuild {
		return fmt.Errorf("--max-guild-members is %d; make it from 1 to %d, or leave it out for the default", c.MaxGuildMembers, largestGuild)
	}
	return nil
}

// part is something that the operator can turn off.
type part struct {
	off bool
	// flags are what turned it off.
	flags string
}

type parts struct {
	friends, parties, guilds, chat, matchmaking part
	// shared is pushes and blocks, which every other part needs.
	shared part
}

func (c SocialConfig) parts() parts {
	return parts{
		friends: part{c.NoFriends, "--no-friends"}, parties: part{c.NoParties, "--no-parties"}, guilds: part{c.NoGuilds, "--no-guilds"},
		chat: part{c.NoChat, "--no-chat"}, matchmaking: part{c.NoMatchmaking, "--no-matchmaking"},
		shared: part{
			c.NoFriends && c.NoParties && c.NoGuilds && c.NoChat && c.NoMatchmaking,
			"--no-friends, --no-parties, --no-guilds, --no-chat and --no-matchmaking",
		},
	}
}

// handlePart answers a call, or refuses it if its part is off.
func handlePart[In, Out any](s *Server, p part, call service.Call[In, Out], handle func(context.Context, In) (Out, error)) {
	call.Handle(s.mux, func(ctx context.Context, in In) (out Out, err error) {
		if p.off {
			return out, fault.TurnedOff.New("this is turned off: the server runs with %s", p.flags)
		}
		defer s.social.Wake() // What the call leaves behind must be swept.
		return handle(ctx, in)
	})
}
