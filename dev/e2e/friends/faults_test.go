package friends_test

import (
	"errors"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// twoOfEach returns two gateways, each of which has an authserver of its own.
func twoOfEach(tb testing.TB, url string) (s *stack.Stack, second *stack.Service) {
	tb.Helper()
	s = stack.Split(tb, stack.Options{Database: testkit.Database{URL: url}})
	return s, s.AddGateway("--authserver", s.AddAuthserver().URL)
}

func TestPushesCrossAuthserversAndGoOnFromACursor(t *testing.T) {
	t.Parallel()
	for name, database := range map[string]func(testing.TB) string{"direct": testkit.Postgres, "pgbouncer": stack.PooledPostgres} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, second := twoOfEach(t, database(t))
			ada, bo := online(t, s.URL), online(t, second.URL)
			ada.befriend(bo)
			say := func(status string) { ada.do("set_presence", service.PresenceArgs{Status: &status}) }
			say("1")
			equal(t, "the status", next[service.Friend](bo, service.PushPresence).Status, "1")

			bo.pushes.Close()
			say("2")
			bo.door.URL = s.URL
			bo.resume()
			say("3")
			for _, want := range []string{"2", "3"} {
				equal(t, "the status", next[service.Friend](bo, service.PushPresence).Status, want)
			}
		})
	}
}

func (p *player) resume() {
	p.tb.Helper()
	var err error
	p.pushes, err = p.door.ListenAfter(patiently(p.tb), p.pushes.Cursor())
	testkit.Must(p.tb, err)
	p.tb.Cleanup(p.pushes.Close)
	equal(p.tb, "resumed", p.pushes.Resumed, true)
}

func TestKilledServicesLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	const callers = 24
	s := stack.Split(t, stack.Options{})
	both := s.Auth.URL + "," + s.AddAuthserver().URL
	doomed, lasting := s.AddGateway("--authserver", both), s.AddGateway("--authserver", both)
	star, stays, goes, watcher := online(t, doomed.URL), online(t, doomed.URL), online(t, doomed.URL), online(t, lasting.URL)
	watcher.befriend(stays)
	watcher.befriend(goes)
	watcher.forget()

	// Each repeats what failed, on the other gateway, as the add-on does.
	var asking sync.WaitGroup
	steps := make(chan struct{}, 2*callers)
	for i := range callers {
		p := offline(t, []string{doomed.URL, lasting.URL}[i%2])
		defer func() { equal(t, "the party of caller "+strconv.Itoa(i), len(p.party().Members), 1) }()
		asking.Go(func() {
			for _, operation := range []string{"add_friend", "invite_to_party"} {
				<-steps
				for p.try(operation, star) != nil && t.Context().Err() == nil {
					p.door.URL = lasting.URL
				}
			}
			p.door.URL = lasting.URL
		})
	}
	release := func(count int) {
		for range count {
			steps <- struct{}{}
		}
	}
	release(callers)
	got := 0
	await := func(kind string) {
		for last := ""; last != kind; got++ {
			push, err := star.pushes.Next(patiently(t))
			testkit.Must(t, err)
			last = push.Kind
		}
	}
	await(service.PushFriends)
	s.Auth.Kill()
	release(callers)
	await(service.PushParty)
	doomed.Kill()
	killedAt := time.Now()
	asking.Wait()

	for _, p := range []*player{star, stays} {
		p.door.URL = lasting.URL
		p.resume()
	}
	equal(t, "requests", len(star.friends().Incoming), callers)
	equal(t, "invitations", len(star.party().Invitations), callers)
	equal(t, "pushes", got+len(star.heard()), 2*callers)
	equal(t, "the first change of presence", next[service.Friend](watcher, service.PushPresence), service.Friend{NamedAccount: goes.NamedAccount})
	t.Logf("presence was right %s after the kill", time.Since(killedAt).Round(time.Second/10))
	equal(t, "other changes", len(watcher.heard()), 0)
}

func TestAPlayerWhoseLinkGoesSilentIsSeenOffline(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	ada, bo := online(t, s.URL), offline(t, s.URL)
	ada.befriend(bo)
	// Nothing reads this socket, so it answers no ping.
	conn, response, err := websocket.DefaultDialer.DialContext(t.Context(), s.URL+"/?protocol=1", nil)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, errors.Join(response.Body.Close(), conn.Close())) }()
	testkit.Must(t, conn.WriteJSON(map[string]any{"id": 1, "op": "listen", "token": bo.door.Token}))
	equal(t, "online at first", next[service.Friend](ada, service.PushPresence).Online, true)
	silentAt := time.Now()
	equal(t, "online in the end", next[service.Friend](ada, service.PushPresence).Online, false)
	t.Logf("presence was right %s after the link went silent", time.Since(silentAt).Round(time.Second/10))
}
