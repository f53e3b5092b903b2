package accounts_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// revocation is a way to lose an account's logins.
type revocation struct {
	// goodbye ends live play, and the others answer its tokens and its ticket afterwards.
	goodbye, refusal, ticket fault.Kind
	revoke                   func(*stack.Stack, service.Session) error
}

func byCommand(args ...string) func(*stack.Stack, service.Session) error {
	return func(s *stack.Stack, session service.Session) error {
		s.Command(append(args, session.Account.Name)...)
		return nil
	}
}

func byCall(operation string, arguments any) func(*stack.Stack, service.Session) error {
	return func(s *stack.Stack, session service.Session) error {
		return s.Call(operation, session.AccessToken, arguments, nil)
	}
}

var revocations = map[string]revocation{
	"ban":        {fault.Banned, fault.Banned, fault.BadTicket, byCommand("accounts", "ban", "--reason", "speed hack")},
	"delete":     {fault.AccountDeleted, fault.NotLoggedIn, fault.NotLoggedIn, byCommand("accounts", "delete")},
	"delete-own": {fault.AccountDeleted, fault.NotLoggedIn, fault.NotLoggedIn, byCall("delete_account", service.DeleteAccountArgs{Password: stack.Password})},
	"everywhere": {fault.LoggedOut, fault.NotLoggedIn, fault.BadTicket, byCall("logout", service.LogoutArgs{Everywhere: true})},
}

func TestRevocationEndsPlayInGodotAndVoidsTokensAndTickets(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		start := stack.ServeProcess
		if db.URL != "" {
			start = stack.Split
		}
		s := start(t, stack.Options{Database: db})
		player := lobby.Start(t, s.URL, testkit.Godot{})
		for name, r := range revocations {
			session := s.Register(name)
			player.Do("login", name, stack.Password)
			player.Do("join", "lobby")
			var unused service.Ticket
			testkit.Must(t, s.Call("join", session.AccessToken, map[string]string{"level": "lobby"}, &unused))

			testkit.Must(t, r.revoke(s, session))
			player.Next("left").Want(t, r.goodbye.Code, "")
			for what, err := range map[string]error{
				"access token":  s.Call("join", session.AccessToken, map[string]string{"level": "lobby"}, nil),
				"refresh token": s.Call("refresh", "", service.RefreshArgs{RefreshToken: session.RefreshToken}, nil),
			} {
				if !r.refusal.Is(err) {
					t.Errorf("after %s, the %s gave %v", name, what, err)
				}
			}
			if name == "ban" {
				s.Command("accounts", "unban", name)
			}
			url := (&client.Gateway{URL: s.URL}).Resolve(unused.URL)
			if _, err := client.Dial(t.Context(), url, unused.Ticket, client.Options{}); !r.ticket.Is(err) {
				t.Errorf("after %s, the unused ticket gave %v", name, err)
			}
		}
	})
}

// BenchmarkRevocation reports the longest time from the start of a ban, a
// deletion or a logout everywhere to the player's goodbye, in three processes.
func BenchmarkRevocation(b *testing.B) {
	s := stack.Split(b, stack.Options{})
	var worst time.Duration
	for round := 0; b.Loop(); round++ {
		for name, r := range revocations {
			gateway := &client.Gateway{URL: s.URL}
			session, err := gateway.Register(b.Context(), fmt.Sprint(name, round), stack.Password)
			testkit.Must(b, err)
			player, err := gateway.Join(b.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
			testkit.Must(b, err)
			ctx, cancel := context.WithTimeout(b.Context(), testkit.Patience)
			start := time.Now()
			testkit.Must(b, r.revoke(s, session))
			if err := player.Wait(ctx); !r.goodbye.Is(err) {
				b.Errorf("%s ended play with %v", name, err)
			}
			worst = max(worst, time.Since(start))
			cancel()
			player.Close()
		}
	}
	b.ReportMetric(worst.Seconds(), "worst-s")
}
