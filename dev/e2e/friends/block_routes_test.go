package friends_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

const insult = "you [b]fool[/b]"

func (p *player) guild() service.GuildState { return read[service.GuildState](p, "guild", nil) }

func (p *player) history(channel string) []service.ChatLine {
	return read[service.ChatLines](p, "chat_history", service.ChatHistoryArgs{Channel: channel}).Lines
}

// The same attempts reach a player who has not blocked, which shows that each is a route.
// Deliveries are the one route that needs rules, and package deliveries tests it.
func TestEveryRouteToAPlayerIsShutByTheirBlock(t *testing.T) {
	t.Parallel()
	eachDatabase(t, stack.Options{Game: func(room *gameserver.Room) { rules.AddChat(room) }}, func(t *testing.T, s *stack.Stack) {
		equal(t, "the routes with no block", openRoutes(t, s, "owls", false), "party chat, guild chat, named channel, whisper, "+
			"request to the guild, guild invitation, party invitation, friend request, room, nearby, whisper in the room")
		equal(t, "the routes past a block", openRoutes(t, s, "larks", true), "")
		equal(t, "a line is in the log", strings.Contains(s.Log(), "fool"), false)
	})
}

// openRoutes has a pest try every way to Ada, with whom they share a party, a room, and a guild and a channel of a name.
func openRoutes(t *testing.T, s *stack.Stack, name string, blocks bool) string {
	ada, pest := online(t, s.URL), offline(t, s.URL)
	guild := service.GuildNameArgs{Name: name}
	ada.gather(pest)
	ada.do("create_guild", guild)
	ada.do("invite_to_guild", pest)
	pest.do("join_guild", guild)
	ada.do("join_channel", service.ChannelArgs{Channel: name})
	pest.do("join_channel", service.ChannelArgs{Channel: name})
	if blocks {
		ada.do("block", pest)
	}

	var open []string
	// Each attempt must succeed, or the pest would learn of the block.
	attempt := func(route, operation string, arguments any, shown func() int) {
		t.Helper()
		ada.forget()
		pest.do(operation, arguments)
		pushed := len(ada.heard()) > 0
		ada.await(service.PushFriends)
		equal(t, route+" shows as it is pushed", shown() > 0, pushed)
		if pushed {
			open = append(open, route)
		}
	}
	say := func(route, channel, to string) {
		t.Helper()
		attempt(route, "send_chat", service.SendChatArgs{Channel: channel, To: to, Text: insult, Nonce: route}, func() int { return len(ada.history(channel)) })
	}
	if blocks {
		pest.refused(fault.NotInChannel, "send_chat", service.SendChatArgs{Channel: "party", Text: insult, Nonce: "party"})
	} else {
		say("party chat", "party", "")
	}
	say("guild chat", "guild", "")
	say("named channel", name, "")
	say("whisper", "whisper", ada.Name)
	pest.do("leave_party", nil)
	pest.do("leave_guild", nil)
	attempt("request to the guild", "join_guild", guild, func() int { return len(ada.guild().Applicants) })
	pest.do("create_guild", service.GuildNameArgs{Name: "not " + name})
	attempt("guild invitation", "invite_to_guild", ada, func() int { return len(ada.guild().Invitations) })
	attempt("party invitation", "invite_to_party", ada, func() int { return len(ada.party().Invitations) })
	attempt("friend request", "add_friend", ada, func() int { return len(ada.friends().Incoming) })

	listener := ada.join(service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}})
	speaker := pest.join(service.JoinRequest{Code: listener.Welcome().Code})
	standTogether(t, listener, speaker)
	for _, route := range []string{"room", "nearby", "whisper in the room"} {
		if hearsInRoom(t, listener, speaker, strings.Fields(route)[0]) {
			open = append(open, route)
		}
	}

	if blocks {
		ada.do("unblock", pest)
		equal(t, "the guild invitations and whispers that came during the block", len(ada.guild().Invitations)+len(ada.history("whisper")), 0)
	}
	return strings.Join(open, ", ")
}

// standTogether reports a place for both, since the lobby hides a player until then.
func standTogether(t *testing.T, a, b *client.Player) {
	t.Helper()
	for _, p := range []*client.Player{a, b} {
		testkit.Must(t, p.AwaitClock(patiently(t), 1))
		testkit.Must(t, p.Move(movewire.AppendReport(nil, movewire.Report{Time: p.Now()}, 2)))
	}
	for watcher, seen := range map[*client.Player]int64{a: b.Welcome().Entity, b: a.Welcome().Entity} {
		testkit.Must(t, watcher.Await(patiently(t), func(world *wire.Mirror) bool { return world.Find(seen) != nil }))
	}
}

// hearsInRoom has the listener say a mark after the speaker's line, so it need not wait.
func hearsInRoom(t *testing.T, listener, speaker *client.Player, channel string) (heard bool) {
	t.Helper()
	testkit.Must(t, speaker.Request(patiently(t), "chat", rules.ChatLine{Channel: channel, To: listener.Welcome().Name, Text: insult}, nil))
	testkit.Must(t, listener.Request(patiently(t), "chat", rules.ChatLine{Text: "mark"}, nil))
	for {
		var line rules.ChatLine
		if testkit.Must(t, listener.ReceiveNote(patiently(t), "chat", &line)); line.Text == "mark" {
			return heard
		}
		heard = true
	}
}
