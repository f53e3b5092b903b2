package friends_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/presence"
)

func TestFriendsSeeEachOtherAndStrangersSeeNothing(t *testing.T) {
	t.Parallel()
	eachDatabase(t, stack.Options{}, func(t *testing.T, s *stack.Stack) {
		ada, bo, stranger := online(t, s.URL), offline(t, s.URL), online(t, s.URL)
		stranger.do("add_friend", bo)
		stranger.forget()
		ada.do("add_friend", bo)
		ada.do("add_friend", bo)
		equal(t, "requests", len(bo.friends().Incoming), 2)
		bo.do("add_friend", ada)
		bo.do("add_friend", ada)
		equal(t, "an offline friend", ada.friends().Friends[0], service.Friend{NamedAccount: bo.NamedAccount})
		ada.refused(fault.BadRequest, "add_friend", ada)
		ada.refused(fault.CharacterNotFound, "add_friend", service.PlayerArgs{Name: "%\x00"})

		const status = `100% [b]"'<busy>\`
		bo.do("set_presence", service.PresenceArgs{Status: new(status)})
		bo.refused(fault.BadRequest, "set_presence", service.PresenceArgs{Status: new("a\x00")})
		bo.refused(fault.BadRequest, "set_presence", service.PresenceArgs{Status: new(strings.Repeat("é", 129))})
		bo.listen()
		shown := service.Friend{NamedAccount: bo.NamedAccount, Online: true, CharacterName: bo.Name, Status: status}
		equal(t, "coming online", next[service.Friend](ada, service.PushPresence), shown)

		room := bo.join(service.JoinRequest{Level: "lobby", Create: true}).Welcome().Room
		shown.Level, shown.CanJoin = "lobby", true
		equal(t, "in a room", next[service.Friend](ada, service.PushPresence), shown)
		equal(t, "the list", ada.friends().Friends[0], shown)
		equal(t, "the friend's room", read[service.HeldRoom](ada, "join_friend", service.PlayerArgs{Name: bo.Name}).Room, room)
		stranger.refused(fault.NotJoinable, "join_friend", bo)

		bo.do("set_presence", service.PresenceArgs{Hidden: new(true)})
		equal(t, "hiding", next[service.Friend](ada, service.PushPresence), service.Friend{NamedAccount: bo.NamedAccount})
		ada.refused(fault.NotJoinable, "join_friend", bo)
		bo.do("set_presence", service.PresenceArgs{Status: new("")})
		bo.join(service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}})
		bo.listen() // A new listener has its account's presence updated at once.
		equal(t, "pushes about one who hides", len(ada.heard()), 0)

		bo.do("set_presence", service.PresenceArgs{Hidden: new(false)})
		shown.Status, shown.CanJoin = "", false
		equal(t, "in a private room", next[service.Friend](ada, service.PushPresence), shown)
		ada.refused(fault.NotJoinable, "join_friend", bo)

		bo.do("logout", nil)
		equal(t, "after a logout", next[service.Friend](ada, service.PushPresence).Online, false)
		equal(t, "the stranger's pushes", len(stranger.heard()), 0)
		equal(t, "the stranger's friends", len(stranger.friends().Friends), 0)
	})
}

func TestABlockedPlayerHasNoRouteAndIsNotTold(t *testing.T) {
	t.Parallel()
	eachDatabase(t, stack.Options{}, func(t *testing.T, s *stack.Stack) {
		ada, pest, cy := online(t, s.URL), online(t, s.URL), online(t, s.URL)
		ada.befriend(pest)
		ada.gather(pest, cy)
		ada.do("block", pest)
		ada.do("block", pest)
		equal(t, "the blocked", read[service.BlockList](ada, "blocks", nil).Blocked[0], pest.NamedAccount)
		equal(t, "the pest's friends and party", len(pest.friends().Friends)+len(pest.party().Members), 0)
		ada.refused(fault.PlayerBlocked, "add_friend", pest)
		ada.refused(fault.PlayerBlocked, "invite_to_party", pest)
		ada.forget()

		// Each looks to the pest as it would with anyone who does not answer.
		pest.do("add_friend", ada)
		equal(t, "the pest's request", pest.friends().Outgoing[0], ada.NamedAccount)
		pest.do("remove_friend", ada)
		pest.do("add_friend", ada)
		pest.do("invite_to_party", ada)
		ada.refused(fault.InvitationNotFound, "accept_party", service.PartyArgs{Party: pest.party().ID})
		pest.do("kick_from_party", ada)
		pest.do("invite_to_party", ada)
		pest.refused(fault.PartyNotFound, "enter_party", service.PartyCodeArgs{Code: cy.party().Code})
		cy.do("invite_to_party", pest)
		pest.refused(fault.InvitationNotFound, "accept_party", service.PartyArgs{Party: cy.party().ID})
		pest.refused(fault.NotJoinable, "join_friend", ada)
		equal(t, "what reached the blocker", len(ada.heard())+len(ada.friends().Incoming)+len(ada.party().Invitations), 0)

		pest.forget()
		ada.do("set_presence", service.PresenceArgs{Status: new("here")})
		equal(t, "what the pest heard", len(pest.heard()), 0)

		ada.do("unblock", pest)
		equal(t, "what came during the block", len(ada.friends().Incoming)+len(ada.party().Invitations), 0)
		cy.do("block", ada)
		equal(t, "the party of a member who blocks the leader", cy.party().ID, 0)
	})
}

func TestAFriendsFullRoomTakesNobody(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	ada, bo := online(t, s.URL), online(t, s.URL)
	ada.befriend(bo)
	bo.join(service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Capacity: 1}})
	ada.refused(fault.RoomFull, "join_friend", bo)
}

// A stranger gets the same answers about a player who is offline and one who plays in a party.
func TestAStrangersProbesTellNothing(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	absent, busy, blocker, mate := offline(t, s.URL), online(t, s.URL), online(t, s.URL), online(t, s.URL)
	busy.gather(mate)
	busy.join(service.JoinRequest{Level: "lobby"})
	probe := func(stranger, target *player) string {
		var answers []any
		for _, operation := range []string{
			"join_friend", "add_friend", "join_friend", "invite_to_party", "promote_in_party", "kick_from_party", "remove_friend", "block", "unblock",
		} {
			err := stranger.try(operation, target)
			friends, party := stranger.friends(), stranger.party()
			answers = append(answers, err, friends.Friends, friends.Incoming, len(friends.Outgoing), len(party.Members), party.Invitations)
		}
		return strings.ReplaceAll(fmt.Sprint(answers, stranger.heard()), target.Name, "them")
	}
	want := probe(online(t, s.URL), absent)
	equal(t, "about a player in a party and a room", probe(online(t, s.URL), busy), want)
	pest := online(t, s.URL)
	blocker.do("block", pest)
	equal(t, "about a player who blocks", probe(pest, blocker), want)
}

func TestChangesAndListenersAreLimited(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{RateLimits: true})
	ada, bo := offline(t, s.URL), offline(t, s.URL)
	for range presence.MaxListeners {
		ada.listen()
	}
	_, err := ada.door.Listen(patiently(t))
	equal(t, "one listener more is refused", fault.RateLimited.Is(err), true)

	changes := 0
	for err = nil; err == nil && changes < 1000; changes++ {
		err = ada.try("leave_party", nil)
	}
	equal(t, "a flood is refused after 120", fault.RateLimited.Is(err) && changes > 120, true)
	bo.listen().do("leave_party", nil)
}
