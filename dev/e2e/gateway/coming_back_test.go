package gateway_test

import (
	"context"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestACrashedGameGetsItsSeatInALockedMatchBack(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--grace", "10m"}, Game: func(room *gameserver.Room) {
		room.OnJoin(func(*gameserver.Player) { room.SetLocked(true) })
	}})
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	ada, eve := client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}, client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	player, err := ada.Join(ctx, service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}}, client.Options{})
	testkit.Must(t, err)
	match := player.Welcome()
	for _, request := range []service.JoinRequest{{Code: match.Code}, {}, {Level: "lobby"}} {
		if _, err := eve.Join(ctx, service.JoinRequest{Code: match.Code}, client.Options{}); !fault.RoomLocked.Is(err) {
			t.Fatalf("a stranger got %v", err)
		}
		player.Close()
		player, err = ada.Join(ctx, request, client.Options{})
		testkit.Must(t, err)
		if got := player.Welcome().Room; got != match.Room {
			t.Errorf("%+v led to the room %s, and her match is in %s", request, got, match.Room)
		}
	}
	player.Close()
}

// duel is a match that ends when anyone leaves.
func duel(room *gameserver.Room) {
	var joins int64
	var owed func(string, error)
	room.OnJoin(func(*gameserver.Player) {
		joins++
		room.SetLocked(true)
	})
	room.OnLeave(func(*gameserver.Player) { room.Close("A player left.") })
	gameserver.HandleLater(room, "slow", func(p *gameserver.Player, _ any, reply func(string, error)) {
		owed = reply
		p.Send("waiting", true)
	})
	gameserver.Handle(room, "joins", func(*gameserver.Player, any) (int64, error) {
		owed("a reply to the game that crashed", nil)
		return joins, nil
	})
	gameserver.Listen(room, "home", func(p *gameserver.Player, _ any) error {
		p.GoTo("lobby", "")
		return nil
	})
}

func TestALockedMatchDoesNotNoticeThatAGameWasRestarted(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--grace", "10m"}, Game: duel})
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	ada, eve := client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}, client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	crashed, err := ada.Join(ctx, service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true, Capacity: 1}}, client.Options{})
	testkit.Must(t, err)
	before := crashed.Welcome()
	testkit.Eventually(t, "the directory to know of the lock", func() bool {
		_, err := eve.Join(ctx, service.JoinRequest{Code: before.Code}, client.Options{})
		return fault.RoomLocked.Is(err)
	})
	// Both are the first request of their game, so they have one id.
	go func() { _ = crashed.Request(ctx, "slow", nil, new(string)) }()
	testkit.Must(t, crashed.ReceiveNote(ctx, "waiting", new(bool)))
	crashed.Close()

	restarted, err := ada.Join(ctx, service.JoinRequest{}, client.Options{})
	testkit.Must(t, err)
	defer restarted.Close()
	var joins int64
	testkit.Must(t, restarted.Request(ctx, "joins", nil, &joins))
	if after := restarted.Welcome(); joins != 1 || after.Start != before.Start || after.Entity != before.Entity {
		t.Fatalf("the rules saw %d joins, and she was %+v and is %+v", joins, before, after)
	}

	// Her lease still lets her travel.
	testkit.Must(t, restarted.Send("home", nil))
	arrived, err := ada.Follow(ctx, restarted)
	testkit.Must(t, err)
	arrived.Close()
}

func TestTheWarningOfMaintenanceCountsDown(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	player := join(t, s.URL, s.Guest().AccessToken)
	s.Command("maintenance", "start", "Back soon", "--close-in", "1h")
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var notice wire.Notice
	testkit.Must(t, player.ReceiveNote(ctx, wire.NoticeNote, &notice))
	if notice.Code != "maintenance" || notice.Seconds > 3600 || notice.Seconds < 3600-testkit.Patience.Seconds() {
		t.Errorf("got %+v", notice)
	}
}
