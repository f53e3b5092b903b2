package scripted_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func (g *guest) onGuild(operation string, arguments any) (state service.GuildState) {
	g.tb.Helper()
	testkit.Must(g.tb, g.gateway.Call(g.patience(), operation, arguments, nil))
	testkit.Must(g.tb, g.gateway.Call(g.patience(), "guild", nil, &state))
	return state
}

func hallOf(guild service.GuildState) service.JoinRequest {
	return service.JoinRequest{Level: "guild_hall", Key: fmt.Sprint(guild.ID)}
}

// The level's scripts are those of docs/guide/guilds.md and chat.md.
func TestAGuildsBankAndHallFollowItsRolesAndDoNotPassToANamesake(t *testing.T) {
	t.Parallel()
	type bank struct{ Gold int }
	w := serve(t, stack.Options{})
	ada, bo, name := w.guest(), w.guest(), service.GuildNameArgs{Name: "Owls"}
	owls := ada.onGuild("create_guild", name)
	testkit.Must(t, ada.enter(hallOf(owls)))
	if err := bo.enter(hallOf(owls)); fault.From(err).Code != "not_a_member" {
		t.Fatalf("a stranger got %v", err)
	}
	boName := bo.onGuild("join_guild", name).Requests[0].From
	ada.onGuild("invite_to_guild", service.GuildNameArgs{Name: boName})
	testkit.Must(t, bo.enter(hallOf(owls)))
	ada.wantReply("bank", 60, bank{60})
	bo.wantRefusal("bank", -10, "not_allowed", "Only officers")

	ada.onGuild("set_guild_role", service.GuildRoleArgs{Name: boName, Role: "officer"})
	testkit.Eventually(t, "the room to learn the role", func() bool { return bo.Request(bo.patience(), "bank", -10, new(bank)) == nil })
	ada.wantReply("bank", 0, bank{50})

	testkit.Must(t, bo.Request(bo.patience(), "shout", "buy gold", nil))
	testkit.Must(t, ada.Request(ada.patience(), "report_shout", "spam", nil))
	testkit.Eventually(t, "the report", func() bool {
		return strings.Contains(strings.Join(strings.Fields(w.Command("reports", "list", boName)), " "), "shout buy gold "+ada.name()+" spam")
	})
	w.Command("accounts", "mute", boName, "--reason", "Advertising")
	testkit.Eventually(t, "the room to learn the mute", func() bool { return bo.Request(bo.patience(), "shout", "more gold", nil) != nil })
	bo.wantRefusal("shout", "more gold", "muted", "Advertising")

	ada.onGuild("disband_guild", nil)
	testkit.Must(t, bo.take(bo.gateway.Follow(bo.patience(), bo.Player)))
	testkit.Must(t, bo.Leave(bo.patience()))
	testkit.Must(t, bo.enter(hallOf(bo.onGuild("create_guild", name))))
	bo.wantRefusal("bank", -10, "no_gold", "not that much")
	bo.wantReply("bank", 1, bank{1})
}
