package friends_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestKilledServicesLoseAndDoubleNoGuildOfferOrWhisper(t *testing.T) {
	t.Parallel()
	const ofEachKind = 8
	const callers = 3 * ofEachKind
	s := stack.Split(t, stack.Options{})
	both := s.Auth.URL + "," + s.AddAuthserver().URL
	doomed, lasting := s.AddGateway("--authserver", both), s.AddGateway("--authserver", both)
	star, owls := online(t, doomed.URL), service.GuildNameArgs{Name: "Owls"}
	star.do("create_guild", owls)

	// Each whispers, and invites the star, asks to join or accepts. It repeats what failed on the other gateway, as the add-on does.
	var calling sync.WaitGroup
	steps := make(chan struct{}, 2*callers)
	for i := range callers {
		p := offline(t, []string{doomed.URL, lasting.URL}[i%2])
		operation, arguments := "join_guild", any(owls)
		switch i % 3 {
		case 1:
			p.do("create_guild", service.GuildNameArgs{Name: "Guild " + strconv.Itoa(i)})
			operation, arguments = "invite_to_guild", star
		case 2:
			star.do("invite_to_guild", p)
			operation, arguments = "accept_guild", service.GuildIDArgs{Guild: p.guild().Invitations[0].Guild}
		}
		calls := map[string]any{operation: arguments, "send_chat": service.SendChatArgs{Channel: "whisper", To: star.Name, Text: "hi", Nonce: "1"}}
		calling.Go(func() {
			for operation, arguments := range calls {
				select {
				case <-steps:
				case <-t.Context().Done():
				}
				for p.try(operation, arguments) != nil && t.Context().Err() == nil {
					p.door.URL = lasting.URL
				}
			}
		})
	}
	star.forget()

	pushed := map[string]int{}
	for _, victim := range []*stack.Service{s.Auth, doomed} {
		for range callers {
			steps <- struct{}{}
		}
		// Once a call has landed, the others are under way.
		push, err := star.pushes.Next(patiently(t))
		testkit.Must(t, err)
		pushed[push.Kind]++
		victim.Kill()
	}
	calling.Wait()

	star.door.URL = lasting.URL
	star.resume()
	for _, kind := range star.heard() {
		pushed[kind]++
	}
	guild := star.guild()
	equal(t, "requests", len(guild.Applicants), ofEachKind)
	equal(t, "invitations", len(guild.Invitations), ofEachKind)
	equal(t, "members besides the owner", len(guild.Members)-1, ofEachKind)
	equal(t, "invitations that were accepted and still wait", len(guild.Invitees), 0)
	equal(t, "every change of the guild was pushed", pushed[service.PushGuild] >= callers, true)
	equal(t, "whispers that were pushed", pushed[service.PushChat], callers)
	equal(t, "whispers that are kept", len(star.history("whisper")), callers)
}
