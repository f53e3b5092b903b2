package gametest_test

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestRulesSeeAPartyAtAJoinAndWhenItChanges(t *testing.T) {
	changes := 0
	room := gametest.New(t, func(r *gameserver.Room) { r.OnGroupsChanged(func(*gameserver.Player) { changes++ }) })
	room.SetParty("ada", "bo")
	ada, bo := room.Join("ada").Player, room.Join("bo").Player
	if ada.Party() == 0 || ada.Party() != bo.Party() || !ada.IsPartyLeader() || bo.IsPartyLeader() || changes != 0 {
		t.Errorf("the parties are %d and %d, after %d changes", ada.Party(), bo.Party(), changes)
	}
	room.LeaveParty("bo")
	room.LeaveParty("bo")
	room.SetBlocked("ada", "bo")
	if bo.Party() != 0 || !ada.HasBlocked(bo) || bo.HasBlocked(ada) || changes != 2 {
		t.Errorf("bo's party is %d, and ada blocks %v, after %d changes", bo.Party(), ada.Blocked(), changes)
	}
}
