package lobby_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachMessageDuringAPortalArrivesOrFails(t *testing.T) {
	t.Parallel()
	const sent, travelAt = 90, 10
	var heard atomic.Int64
	s := stack.Serve(t, stack.Options{Link: "wifi", Game: func(room *gameserver.Room) {
		gameserver.Listen(room, "count", func(p *gameserver.Player, number int) error {
			heard.Add(1)
			if number == travelAt {
				room.GoTogether([]*gameserver.Player{p}, "lobby", "")
			}
			return nil
		})
	}})
	player := guest(t, s.URL)
	player.Do("join", "lobby")
	player.Do("count_to", sent)
	settled := func() int {
		count := int(heard.Load())
		for _, event := range testkit.Events[lobby.Event](player.Process, "message_failed") {
			if event.Code == "moved" {
				count++
			}
		}
		return count
	}
	testkit.Eventually(t, "each message to arrive or fail", func() bool { return settled() >= sent })
	player.Do("until", "state == "+playing)
	player.Try("request", "nothing") // Its answer comes after all that was sent.
	if total := settled(); total != sent {
		t.Errorf("%d arrived or failed, of %d", total, sent)
	}
}

const gateLevel = `{"tickhall_level": 1, "dimensions": 2, "mode": "reported", "nodes": [{
	"id": "Portal", "name": "Portal", "path": "Portal", "classes": ["TickhallPortal2D", "Area2D"], "position": [0, 0],
	"shapes": [{"points": [400000, 400000, 600000, 400000, 600000, 600000, 400000, 600000]}],
	"values": {"keep_private": %t, "level": "lobby", "spawn": ""}}]}`

func TestOnlyAPortalThatKeepsPrivateLeadsToAPrivateRoom(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, keepPrivate := range map[string]bool{"kept": true, "open": false} {
		testkit.Must(t, os.WriteFile(filepath.Join(dir, name+level.Suffix), fmt.Appendf(nil, gateLevel, keepPrivate), 0o600))
	}
	s := stack.Serve(t, stack.Options{Levels: dir, Game: func(room *gameserver.Room) {
		rules.AddPortals(room)
		gameserver.Listen(room, "walk", func(p *gameserver.Player, _ any) error {
			room.After(4*gameserver.TickInterval, func() { p.Teleport(gameserver.Vec{X: 500, Y: 500}) })
			return nil
		})
	}})
	enter := func(request service.JoinRequest) (*client.Gateway, *client.Player) {
		door := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
		ticket, err := door.Ticket(t.Context(), request)
		testkit.Must(t, err)
		player, err := client.Dial(t.Context(), ticket.URL, ticket.Ticket, client.Options{})
		testkit.Must(t, err)
		t.Cleanup(player.Close)
		return door, player
	}
	roomBeyond := func(door *client.Gateway, player *client.Player) string {
		testkit.Must(t, player.Send("walk", nil))
		arrived, err := door.Follow(t.Context(), player)
		testkit.Must(t, err)
		t.Cleanup(arrived.Close)
		return arrived.Welcome().Room
	}
	_, stranger := enter(service.JoinRequest{Level: "lobby"})
	for name, wantPublic := range map[string]bool{"kept": false, "open": true} {
		adasDoor, ada := enter(service.JoinRequest{Level: name, RoomOptions: service.RoomOptions{Private: true}})
		bobsDoor, bob := enter(service.JoinRequest{Code: ada.Welcome().Code})
		adas, bobs := roomBeyond(adasDoor, ada), roomBeyond(bobsDoor, bob)
		if public := stranger.Welcome().Room; adas != bobs || (adas == public) != wantPublic {
			t.Errorf("%s: they arrived in %s and %s, and the public room is %s", name, adas, bobs, public)
		}
	}
}
