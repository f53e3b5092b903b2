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
