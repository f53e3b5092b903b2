package main

import (
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func started(t *testing.T) (room *gametest.Room, ana, bo *gametest.Client) {
	t.Helper()
	room = gametest.New(t, game)
	ana, bo = room.Join("ana"), room.Join("bo")
	bo.Player.Teleport(gameserver.Vec{X: 200})
	room.Wait(countdown + headStart)
	return room, ana, bo
}

func TestWhoeverWasItTheLeastWins(t *testing.T) {
	room, ana, bo := started(t)
	if _, err := room.Connect("late"); err == nil {
		t.Error("a player joined in mid-match")
	}
	ana.Hold(gametest.Input{Direction: gameserver.Vec{X: 1}})
	room.Wait(2 * time.Second)
	ana.Hold(gametest.Input{})
	if it, _ := gametest.Property[bool](ana, bo.Player.Entity, "it"); !it {
		t.Error("ana ran through bo and did not tag him")
	}
	room.Wait(matchTime)
	if won := gametest.Received[string](bo, "won"); !slices.Equal(won, []string{"ana"}) || room.IsOpen() {
		t.Errorf("the winners are %v, and the room is open: %t", won, room.IsOpen())
	}
}

func TestTheLastOneLeftWins(t *testing.T) {
	room, ana, bo := started(t)
	ana.Leave()
	room.Tick(2)
	if won := gametest.Received[string](bo, "won"); !slices.Equal(won, []string{"bo"}) {
		t.Errorf("the winners are %v", won)
	}
}
