// Package friends_test plays friends, presence and parties against whole stacks.
package friends_test

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// player is a guest, with the calls that a game would make.
type player struct {
	tb     testing.TB
	door   *client.Gateway
	pushes *client.Listener
	service.NamedAccount
}

// eachDatabase runs a test under serve, on SQLite and on Postgres.
func eachDatabase(t *testing.T, options stack.Options, test func(*testing.T, *stack.Stack)) {
	t.Helper()
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		options := options
		options.Database = db
		test(t, stack.Serve(t, options))
	})
}

func patiently(tb testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(tb.Context(), testkit.Patience)
	tb.Cleanup(cancel)
	return ctx
}

func offline(tb testing.TB, url string) *player {
	tb.Helper()
	p := &player{tb: tb, door: &client.Gateway{URL: url, HTTP: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}}
	session, err := p.door.Guest(tb.Context())
	testkit.Must(tb, err)
	p.Account, p.Name = session.Account.ID, session.Account.Name
	return p
}

func online(tb testing.TB, url string) *player {
	tb.Helper()
	return offline(tb, url).listen()
}

func (p *player) listen() *player {
	p.tb.Helper()
	var err error
	p.pushes, err = p.door.Listen(patiently(p.tb))
	testkit.Must(p.tb, err)
	p.tb.Cleanup(p.pushes.Close)
	return p
}

// try takes another player, for their name, or the arguments themselves.
func (p *player) try(operation string, arguments any) error {
	if other, ok := arguments.(*player); ok {
		arguments = service.PlayerArgs{Name: other.Name}
	}
	return p.door.Call(p.tb.Context(), operation, arguments, nil)
}

func (p *player) do(operation string, arguments any) {
	p.tb.Helper()
	if err := p.try(operation, arguments); err != nil {
		p.tb.Fatalf("%s: %v", operation, err)
	}
}

func (p *player) refused(kind fault.Kind, operation string, arguments any) {
	p.tb.Helper()
	if err := p.try(operation, arguments); !kind.Is(err) {
		p.tb.Fatalf("%s gave %v, want %s", operation, err, kind.Code)
	}
}

func read[T any](p *player, operation string, arguments any) (result T) {
	p.tb.Helper()
	testkit.Must(p.tb, p.door.Call(p.tb.Context(), operation, arguments, &result))
	return result
}

func (p *player) friends() service.FriendList { return read[service.FriendList](p, "friends", nil) }

func (p *player) party() service.PartyState { return read[service.PartyState](p, "party", nil) }

func (p *player) befriend(other *player) {
	p.tb.Helper()
	p.do("add_friend", other)
	other.do("add_friend", p)
}

// gather has the others accept the player's invitation.
func (p *player) gather(others ...*player) {
	p.tb.Helper()
	for _, other := range others {
		p.do("invite_to_party", other)
		other.do("accept_party", service.PartyArgs{Party: p.party().ID})
	}
}

func (p *player) join(request service.JoinRequest) *client.Player {
	p.tb.Helper()
	playing, err := p.door.Join(patiently(p.tb), request, client.Options{})
	testkit.Must(p.tb, err)
	p.tb.Cleanup(playing.Close)
	return playing
}

func next[T any](p *player, kind string) (body T) {
	p.tb.Helper()
	push, err := p.pushes.Next(patiently(p.tb), kind)
	if err != nil {
		p.tb.Fatalf("waiting for %s: %v", kind, err)
	}
	testkit.Must(p.tb, json.Unmarshal(push.Body, &body))
	return body
}

func (p *player) await(kind string) {
	p.tb.Helper()
	next[struct{}](p, kind)
}

// heard returns the kinds of all pushes that are not read yet. It sends a mark after them, so it need not wait.
func (p *player) heard() (kinds []string) {
	p.tb.Helper()
	marker := offline(p.tb, p.door.URL)
	p.do("add_friend", marker)
	marker.do("add_friend", p)
	marker.listen()
	defer p.do("remove_friend", marker)
	for {
		push, err := p.pushes.Next(patiently(p.tb))
		testkit.Must(p.tb, err)
		var about service.NamedAccount
		if testkit.Must(p.tb, json.Unmarshal(push.Body, &about)); about.Account == marker.Account {
			return kinds[:len(kinds)-2] // Less the request and its answer.
		}
		kinds = append(kinds, push.Kind)
	}
}

// forget drops the pushes that are not read yet.
func (p *player) forget() {
	p.tb.Helper()
	p.heard()
	p.await(service.PushFriends)
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}
