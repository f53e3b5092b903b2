package relay_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

type save struct {
	Peer  int
	Value string
}

func dedicatedHost(t *testing.T, s *stack.Stack, name string) *client.Player {
	t.Helper()
	var ticket service.Ticket
	gateway := &client.Gateway{URL: s.URL}
	testkit.Must(t, gateway.Call(patience(t), "host", service.HostRequest{Key: s.HostKey, Name: name}, &ticket))
	host, err := client.Dial(patience(t), gateway.Resolve(ticket.URL), ticket.Ticket, client.Options{})
	testkit.Must(t, err)
	t.Cleanup(host.Close)
	return host
}

func TestPacketsReachTheirTargetsAndNoOtherRoom(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	host, players := room(t, s, 2)
	otherHost, others := room(t, s, 1)

	repeatToNext := append(packet(1, ""), 1)
	testkit.Must(t, host.Post(packets(packet(0, "all"), packet(3, "one"), packet(-3, "but"), packet(2, "both"), repeatToNext, packet(9, "none"))))
	wantPackets(t, players[0], packet(1, "all"), packet(1, "but"), packet(1, "both"))
	wantPackets(t, players[1], packet(1, "all"), packet(1, "one"), packet(1, "both"))

	// Whatever id a player writes, the host sees the player's own, and nobody else sees a thing.
	testkit.Must(t, players[0].Post(packets(packet(3, "a"), packet(1, "b"), packet(0, "c"))))
	wantPackets(t, host, packet(2, "a"), packet(2, "b"), packet(2, "c"))
	testkit.Must(t, host.Post(packets(packet(3, "next"))))
	wantPackets(t, players[1], packet(1, "next"))
	testkit.Must(t, otherHost.Post(packets(packet(0, "first"))))
	wantPackets(t, others[0], packet(1, "first"))
	testkit.Must(t, others[0].Post(packets(packet(1, "first"))))
	wantPackets(t, otherHost, packet(2, "first"))

	testkit.Must(t, players[0].Post(packets(packet(1, "cut short")[:12])))
	wantCode(t, players[0].Wait(patience(t)), "bad_frame")
	testkit.Must(t, host.Leave(patience(t)))
	wantCode(t, players[1].Wait(patience(t)), "host_left")
}

func TestOnlyADedicatedHostUsesSaves(t *testing.T) {
	t.Parallel()
	s, ctx := stack.Serve(t, stack.Options{}), patience(t)
	playerHost, _ := room(t, s, 1)
	host := dedicatedHost(t, s, "cave")
	ada := seat(t, guest(s), service.JoinRequest{Level: "cave"})
	seat(t, guest(s), service.JoinRequest{Level: "cave"})

	forged := []save{{2, "rich"}}
	for name, value := range map[string]any{"@store": forged, "@load": 2, "@release": 2, "@lock": true, "@kick": map[string]int{"peer": 3}} {
		wantCode(t, ada.Request(ctx, name, value, nil), "not_host")
	}
	wantCode(t, playerHost.Request(ctx, "@store", forged, nil), "not_host")
	wantCode(t, playerHost.Request(ctx, "@load", 2, nil), "not_host")
	wantCode(t, s.Call("host", s.Guest().AccessToken, service.HostRequest{Key: "a guess", Name: "cave"}, nil), "wrong_key")

	large := strings.Repeat("x", 250<<10)
	testkit.Must(t, host.Request(ctx, "@store", []save{{2, large}, {3, large}}, nil))
	wantCode(t, host.Request(ctx, "@store", []save{{2, "half"}, {3, large + large}}, nil), "too_large")
	wantCode(t, host.Request(ctx, "@store", []save{{2, "half"}, {4, "nobody"}}, nil), "unknown_peer")
	var kept string
	testkit.Must(t, host.Request(ctx, "@load", 2, &kept))
	if kept != large {
		t.Fatalf("a refused store left %.20q", kept)
	}
}

func TestASilentHostCannotKeepALeaversLease(t *testing.T) {
	t.Parallel()
	s, ctx := stack.Serve(t, stack.Options{}), patience(t)
	host, account := dedicatedHost(t, s, "cave"), guest(s)
	ada := seat(t, account, service.JoinRequest{Level: "cave"})
	testkit.Must(t, host.Request(ctx, "@store", []save{{2, "kept"}}, nil))
	testkit.Must(t, ada.Leave(ctx))

	seat(t, account, service.JoinRequest{Level: "cave"})
	wantCode(t, host.Request(ctx, "@store", []save{{2, "stale"}}, nil), "unknown_peer")
	testkit.Must(t, host.Request(ctx, "@release", 2, nil))
	var kept string
	testkit.Must(t, host.Request(ctx, "@load", 3, &kept))
	if kept != "kept" {
		t.Fatalf("the second stay began with the save %q", kept)
	}
}
