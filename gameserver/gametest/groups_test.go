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

func TestRulesKnowFriendsWhenTheyAdmit(t *testing.T) {
	var wasFriend bool
	room := gametest.New(t, func(*gameserver.Room) {})
	ada := room.Join("ada").Player
	room.OnAdmit(func(p *gameserver.Player) error {
		wasFriend = p.IsFriendOf(ada.Account())
		return nil
	})
	room.SetFriends("ada", "bo", true)
	bo := room.Join("bo").Player
	if !wasFriend || !ada.IsFriendOf(bo.Account()) {
		t.Errorf("ada has %v, and bo came as a friend: %t", ada.Friends(), wasFriend)
	}
	if room.SetFriends("bo", "ada", false); len(ada.Friends())+len(bo.Friends()) > 0 {
		t.Errorf("afterwards they have %v and %v", ada.Friends(), bo.Friends())
	}
}
