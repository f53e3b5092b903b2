package gametest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestRulesFollowAGuildAndOneOfAnOldNameHasANewID(t *testing.T) {
	var seen []string
	see := func(p *gameserver.Player) {
		seen = append(seen, fmt.Sprintf("%s %d %s %s", p.Name(), p.Guild(), p.GuildName(), p.GuildRole()))
	}
	room := gametest.New(t, func(room *gameserver.Room) {
		room.OnJoin(see)
		room.OnGroupsChanged(see)
	})
	room.SetGuild("ada", "Owls", "owner")
	room.Join("ada")
	room.Join("bo")
	room.SetGuild("bo", "Owls", "member")
	room.LeaveGuild("ada")
	room.LeaveGuild("bo")
	room.SetGuild("bo", "Owls", "owner")
	if got, want := strings.Join(seen, "|"), "ada 1 Owls owner|bo 0  |bo 1 Owls member|ada 0  |bo 0  |bo 2 Owls owner"; got != want {
		t.Errorf("the rules saw %q, want %q", got, want)
	}
}
