package lobby_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// behindFront starts a player behind a proxy that answers the next requests with 404, as an
// ingress does while it has no server. The counter says how many. A server that is down gives 502.
func behindFront(t *testing.T, s *stack.Stack) (*lobby.Player, *atomic.Int64) {
	t.Helper()
	target, err := url.Parse(s.HTTP)
	testkit.Must(t, err)
	proxy, refusals := httputil.NewSingleHostReverseProxy(target), &atomic.Int64{}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refusals.Add(-1) >= 0 {
			http.NotFound(w, r)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(front.Close)
	godot := testkit.Godot{AllowErrors: testkit.RefusedHandshake()}
	return lobby.Start(t, "ws"+strings.TrimPrefix(front.URL, "http"), godot), refusals
}

func TestAServerThatComesUpJustAfterTheDialIsNotTakenForAStranger(t *testing.T) {
	t.Parallel()
	player, refusals := behindFront(t, stack.Serve(t, stack.Options{}))
	refusals.Store(1)
	player.Do("login_as_guest")
}

func TestReconnectingWaitsOutAStrangerAtTheAddress(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	player, refusals := behindFront(t, s)
	player.Do("login_as_guest")
	player.Do("join", "lobby")
	player.Next("joined")
	refusals.Store(8)
	s.Gateway.Restart()
	player.Next("reconnecting")
	player.Do("until", "state == "+playing+" or state == 0")
	player.Expect("state", playing)
}
