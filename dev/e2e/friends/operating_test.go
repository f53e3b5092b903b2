package friends_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachPartCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--no-friends"}})
	ada, bo := online(t, s.URL), online(t, s.URL)
	ada.refused(fault.TurnedOff, "add_friend", bo)
	ada.gather(bo)
	ada.do("block", bo)

	s = stack.Serve(t, stack.Options{Flags: []string{"--no-parties"}})
	ada, bo = online(t, s.URL), online(t, s.URL)
	ada.refused(fault.TurnedOff, "invite_to_party", bo)
	ada.befriend(bo)

	s = stack.Serve(t, stack.Options{Flags: []string{"--no-friends", "--no-parties", "--no-guilds", "--no-chat", "--no-matchmaking"}})
	_, err := offline(t, s.URL).door.Listen(patiently(t))
	equal(t, "listening is refused", fault.TurnedOff.Is(err), true)
}

func TestAnExportHoldsAllTiesAndADeletionEndsThem(t *testing.T) {
	t.Parallel()
	eachDatabase(t, stack.Options{}, func(t *testing.T, s *stack.Stack) {
		ada, bo, pest, invited := online(t, s.URL), online(t, s.URL), offline(t, s.URL), online(t, s.URL)
		ada.befriend(bo)
		ada.gather(bo)
		ada.do("invite_to_party", invited)
		ada.do("block", pest)
		ada.do("set_presence", service.PresenceArgs{Status: new("my own words")})
		export := string(read[json.RawMessage](ada, "export_account", nil))
		for _, part := range []string{bo.Name, pest.Name, invited.Name, "my own words", ada.party().Code} {
			equal(t, part+" is in "+export, strings.Contains(export, part), true)
		}
		before := bo.pushes.Cursor()
		bo.forget()
		ada.do("delete_account", nil)
		bo.await(service.PushFriends)
		equal(t, "the friends that are left", len(bo.friends().Friends), 0)
		equal(t, "the heir", leaderOf(bo.party()), bo.Name)
		equal(t, "the invitations that are left", len(invited.party().Invitations), 0)

		var err error
		bo.pushes, err = bo.door.ListenAfter(patiently(t), before)
		testkit.Must(t, err)
		defer bo.pushes.Close()
		equal(t, "the status in the oldest push that is kept", next[service.Friend](bo, service.PushPresence).Status, "")
	})
}
