package friends_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func leaderOf(party service.PartyState) (leader string) {
	for _, member := range party.Members {
		if member.Leader {
			leader += member.Name
		}
	}
	return leader
}

func TestAPartyIsMadeLedAndLeft(t *testing.T) {
	t.Parallel()
	eachDatabase(t, stack.Options{AuthFlags: []string{"--max-party-size=3"}}, func(t *testing.T, s *stack.Stack) {
		ada, bo, cy, di := online(t, s.URL), online(t, s.URL), online(t, s.URL), online(t, s.URL)
		ada.do("invite_to_party", bo)
		ada.do("invite_to_party", bo)
		equal(t, "pushes to the invited", strings.Join(bo.heard(), " "), service.PushParty)
		invited := bo.party()
		equal(t, "what the invited knows", len(invited.Members)+len(invited.Code), 0)
		equal(t, "the invitation", invited.Invitations[0].From, ada.Name)
		first := service.PartyArgs{Party: invited.Invitations[0].Party}
		cy.refused(fault.InvitationNotFound, "accept_party", first)
		bo.do("accept_party", first)
		bo.do("accept_party", first)

		code := ada.party().Code
		cy.refused(fault.PartyNotFound, "enter_party", service.PartyCodeArgs{Code: "A\x00A"})
		cy.do("enter_party", service.PartyCodeArgs{Code: strings.ToLower(code[:4] + "-" + code[4:])})
		di.do("create_party", nil)
		di.refused(fault.PartyFull, "enter_party", service.PartyCodeArgs{Code: code})
		equal(t, "the party of one who was refused", leaderOf(di.party()), di.Name)
		bo.refused(fault.PartyFull, "invite_to_party", di)
		bo.refused(fault.NotLeader, "kick_from_party", cy)
		bo.refused(fault.NotLeader, "promote_in_party", cy)
		ada.refused(fault.NotInParty, "promote_in_party", di)

		ada.do("kick_from_party", cy)
		cy.refused(fault.PartyNotFound, "enter_party", service.PartyCodeArgs{Code: code})
		bo.gather(cy)
		ada.do("promote_in_party", cy)
		ada.do("promote_in_party", cy)
		equal(t, "the new leader", leaderOf(bo.party()), cy.Name)

		ada.pushes.Close()
		for bo.party().Members[0].Online {
			bo.await(service.PushParty)
		}
		di.gather(cy)
		equal(t, "the heir, who is online", leaderOf(ada.party()), bo.Name)
		equal(t, "the members after a lost link", len(bo.party().Members), 2)
		ada.do("invite_to_party", di)
		ada.do("leave_party", nil)
		ada.do("leave_party", nil)
		di.refused(fault.InvitationNotFound, "accept_party", first)
	})
}

func TestAPartyJoinsWholeOrNotAtAllAndRulesFollowIt(t *testing.T) {
	t.Parallel()
	type seen struct {
		name                         string
		party                        int64
		leads, hasBlocks, hasFriends bool
	}
	sightings := make(chan seen, 16)
	s := stack.Split(t, stack.Options{Game: func(room *gameserver.Room) {
		note := func(p *gameserver.Player) {
			sightings <- seen{p.Name(), p.Party(), p.IsPartyLeader(), len(p.Blocked()) > 0, len(p.Friends()) > 0}
		}
		room.OnJoin(note)
		room.OnGroupsChanged(note)
		gameserver.Listen(room, "go", func(p *gameserver.Player, level string) error {
			p.GoTo(level, "")
			return nil
		})
	}})
	see := func(wanted ...seen) {
		t.Helper()
		for range wanted {
			select {
			case got := <-sightings:
				if !slices.Contains(wanted, got) {
					t.Fatalf("the rules saw %+v, want %+v", got, wanted)
				}
				wanted = slices.DeleteFunc(wanted, func(one seen) bool { return one == got })
			case <-patiently(t).Done():
				t.Fatalf("the rules never saw %+v", wanted)
			}
		}
	}
	ada, bo, cy := online(t, s.URL), online(t, s.URL), online(t, s.URL)
	small := cy.join(service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Capacity: 2}}).Welcome().Room
	see(seen{name: cy.Name})
	ada.gather(bo)
	party := ada.party().ID

	trip := service.JoinAsPartyArgs{JoinRequest: service.JoinRequest{Room: small}, Attempt: "1"}
	bo.refused(fault.NotLeader, "join_as_party", trip)
	ada.refused(fault.RoomFull, "join_as_party", trip)
	other := offline(t, s.URL)
	other.join(trip.JoinRequest) // The refused party holds no seat.
	see(seen{name: other.Name})
	other.befriend(ada)
	see(seen{name: other.Name, hasFriends: true})
	ada.do("remove_friend", other)
	see(seen{name: other.Name})
	trip.JoinRequest = service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}}
	held := read[service.HeldRoom](ada, "join_as_party", trip)
	equal(t, "a repeat", read[service.HeldRoom](ada, "join_as_party", trip), held)
	equal(t, "where the member is sent", next[service.HeldRoom](bo, service.PushPartyRoom), held)
	equal(t, "what else the member heard", strings.Join(bo.heard(), " "), service.PushParty)
	ada.join(service.JoinRequest{Room: held.Room})
	see(seen{name: ada.Name, party: party, leads: true})
	playing := bo.join(service.JoinRequest{Room: held.Room})
	see(seen{name: bo.Name, party: party})
	testkit.Must(t, playing.Send("go", "lobby"))
	playing, err := bo.door.Follow(patiently(t), playing)
	testkit.Must(t, err)
	defer playing.Close()
	see(seen{name: bo.Name, party: party})

	ada.gather(cy)
	see(seen{name: cy.Name, party: party})
	cy.do("block", bo)
	see(seen{name: cy.Name, hasBlocks: true})
	ada.do("leave_party", nil)
	see(seen{name: ada.Name}, seen{name: bo.Name, party: party, leads: true})
}
