package gateway_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func join(t *testing.T, url, token string) *client.Player {
	t.Helper()
	player, err := (&client.Gateway{URL: url, Token: token}).Join(t.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
	testkit.Must(t, err)
	t.Cleanup(player.Close)
	return player
}

func TestMetricsAndProfilesAreOnTheAdminListenerOnly(t *testing.T) {
	t.Parallel()
	s := stack.Split(t, stack.Options{})
	session := s.Register("Ada")
	var seat service.Ticket
	testkit.Must(t, s.Call("join", session.AccessToken, nil, &seat))
	player, err := client.Dial(t.Context(), s.URL+seat.URL, seat.Ticket, client.Options{})
	testkit.Must(t, err)
	defer player.Close()
	for part, metric := range map[*stack.Service]string{
		s.Gateway: "tickhall_gateway_relays 1", s.Game: "tickhall_rooms 1", s.Auth: "go_goroutines",
	} {
		_, metrics := s.Get(part.AdminURL + "/metrics")
		holds(t, metrics, metric)
		_, profile := s.Get(part.AdminURL + "/debug/pprof/goroutine?debug=1")
		holds(t, profile, "goroutine profile")
		for _, url := range []string{
			"http://" + part.Address + "/metrics", "http://" + part.Address + "/debug/pprof/", part.AdminURL + "/debug/pprof/cmdline",
		} {
			if status, _ := s.Get(url); status != http.StatusNotFound {
				t.Errorf("%s gave %d", url, status)
			}
		}
	}
	for line := range strings.Lines(s.Log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
		for _, secret := range []string{stack.Password, session.AccessToken, session.RefreshToken, seat.Ticket, player.Welcome().Resume, s.HostKey} {
			if strings.Contains(line, secret) {
				t.Errorf("the log holds a secret: %s", line)
			}
		}
	}
}

func TestALinkDelaysPlay(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Link: "wifi"})
	player := join(t, s.URL, s.Guest().AccessToken)
	testkit.Must(t, player.AwaitClock(t.Context(), 1))
	if latency := player.Latency(); latency < lag.Wifi.Base {
		t.Errorf("the latency is %s, under the link's least", latency)
	}
}

func TestTwoServesOnOnePostgresShareRooms(t *testing.T) {
	t.Parallel()
	options := stack.Options{Database: testkit.Database{URL: testkit.Postgres(t)}}
	first, second := stack.Serve(t, options), stack.Serve(t, options)
	ada, bob := join(t, first.URL, first.Guest().AccessToken), join(t, second.URL, first.Guest().AccessToken)
	if a, b := ada.Welcome().Room, bob.Welcome().Room; a != b {
		t.Errorf("they are in the rooms %s and %s", a, b)
	}
}
