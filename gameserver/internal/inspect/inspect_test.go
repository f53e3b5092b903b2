package inspect_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/inspect"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

func TestTicksKeepTwoMinutesBySecond(t *testing.T) {
	var ticks inspect.Ticks
	start := time.Unix(1_000_000, 0)
	ticks.Add(start, time.Second)
	ticks.Add(start.Add(time.Second), time.Second)
	ticks.Add(start.Add(120*time.Second), 3*time.Millisecond)
	ticks.Add(start.Add(120*time.Second), time.Millisecond)
	want := []service.TickSecond{{Ago: 1, Mean: 2000, Worst: 3000}}
	if got := ticks.Recent(start.Add(121 * time.Second)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACrowdedRoomStillShowsItsPlayersFromAbove(t *testing.T) {
	crowd := append(make([]seat.EntityInfo, 2005), seat.EntityInfo{Account: 7, X: 1, Y: 2, Z: 3, Latency: time.Millisecond})
	got := inspect.Of(&level.Level{Dimensions: 3}, crowd)
	want := service.Marker{Account: 7, X: 1, Y: 3, Latency: 1000}
	if last := got.Markers[len(got.Markers)-1]; got.Omitted != 5 || last != want {
		t.Errorf("omitted %d and ended with %+v, want 5 and %+v", got.Omitted, last, want)
	}
}
