// Package faults_test operates a real stack while players are on it, and breaks one.
// With the build tag long, it also soaks one.
package faults_test

import (
	"context"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*testkit.Patience)
	t.Cleanup(cancel)
	return ctx
}

// enter joins a new room of the mine, and fails unless the save has so many digs.
func enter(t *testing.T, door *client.Gateway, digs int64) *client.Player {
	t.Helper()
	player, err := door.Join(patient(t), service.JoinRequest{Level: "lobby", Create: true}, client.Options{})
	testkit.Must(t, err)
	t.Cleanup(player.Close)
	var wallet mine.Wallet
	if testkit.Must(t, player.ReceiveNote(patient(t), "loaded", &wallet)); wallet.Digs != digs {
		t.Fatalf("the save has %d digs, want %d", wallet.Digs, digs)
	}
	return player
}

func TestCommandsAnnounceAndCloseTheGameToAllButStaff(t *testing.T) {
	t.Parallel()
	ctx, s := patient(t), stack.Serve(t, stack.Options{Game: mine.Game})
	guest := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	staff := &client.Gateway{URL: s.URL, Token: s.Register("Ada").AccessToken}
	s.Command("accounts", "staff", "Ada")
	player := enter(t, guest, 0)
	for _, command := range [][]string{{"announce", "Double gold"}, {"maintenance", "start", "Back at two"}} {
		s.Command(command...)
		var notice wire.Notice
		if testkit.Must(t, player.ReceiveNote(ctx, wire.NoticeNote, &notice)); notice.Message != command[len(command)-1] {
			t.Errorf("after %v the player was told %+v", command, notice)
		}
	}
	if err := guest.Call(ctx, "join", nil, nil); !fault.Maintenance.Is(err) || !strings.Contains(err.Error(), "Back at two") {
		t.Errorf("a newcomer got %v", err)
	}
	keeper := enter(t, staff, 0)
	testkit.Must(t, player.Request(ctx, "dig", 1, nil))

	s.Command("maintenance", "start", "Closing now", "--close-in=0s")
	if err := player.Wait(ctx); !fault.Maintenance.Is(err) {
		t.Errorf("the player was told %v", err)
	}
	testkit.Must(t, keeper.Request(ctx, "dig", 1, nil))
	s.Command("maintenance", "end")
	enter(t, guest, 1)
}

func TestAStuckRoomHoldsUpNeitherADrainNorItsPlayers(t *testing.T) {
	t.Parallel()
	stuck, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	// The watchdog is kept out of it, as it is while a debugger holds a room.
	ctx, s := patient(t), stack.Serve(t, stack.Options{GameFlags: []string{"--stuck-timeout=1h"}, Game: func(room *gameserver.Room) {
		mine.Game(room)
		gameserver.Listen(room, "block", func(*gameserver.Player, any) error {
			close(stuck)
			<-release
			return nil
		})
	}})
	unlucky := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	other := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	blocker, bystander := enter(t, unlucky, 0), enter(t, other, 0)
	testkit.Must(t, blocker.Send("dig", 1))
	testkit.Must(t, blocker.Send("bank", nil))
	testkit.Must(t, blocker.ReceiveNote(ctx, "banked", nil))
	testkit.Must(t, blocker.Send("block", nil))
	<-stuck
	testkit.Must(t, bystander.Request(ctx, "dig", 1, nil))

	s.Game.Stop()
	for _, player := range []*client.Player{blocker, bystander} {
		if err := player.Wait(ctx); !fault.ShuttingDown.Is(err) {
			t.Errorf("a player was told %v", err)
		}
	}
	if !strings.Contains(s.Log(), "a room does not end") {
		t.Error("the log does not name the stuck room")
	}
	s.Game.Start()
	enter(t, unlucky, 1)
	enter(t, other, 1)
}
