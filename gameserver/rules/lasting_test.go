package rules_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestLastingDoorsAndPickupsStayAsTheyWereLeftInAKeyedRoom(t *testing.T) {
	house := newScene(nil).
		node("Gem", "TickhallPickup2D", vec{X: 100}, fields{"lasting": true}).
		node("Herb", "TickhallPickup2D", vec{X: 200}, fields{"lasting": true, "respawn_time": 5}).
		node("Coin", "TickhallPickup2D", vec{X: 300}, nil).
		node("Vault", "TickhallDoor", vec{Y: 200}, fields{"lasting": true}).
		node("Gate", "TickhallDoor", vec{Y: 400}, nil)
	first, stock := house.open(t, gametest.WithKey("ada"))
	ada := first.Join("ada")
	for _, x := range []float64{100, 200, 300} {
		ada.Player.Teleport(vec{X: x})
		first.Tick(2)
	}
	expect(t, "pickups left", len(ofKind(first, "pickup")), 0)
	testkit.Must(t, stock.Doors.SetOpen("Vault", true))
	testkit.Must(t, stock.Doors.SetOpen("Gate", true))
	first.Shutdown()

	again, _ := house.open(t, gametest.WithKey("ada"), gametest.WithSavesOf(first))
	expect(t, "whether the doors are shut", [2]bool{again.WallIsSolid("Vault"), again.WallIsSolid("Gate")}, [2]bool{false, true})
	expect(t, "pickups in the room's next life", len(ofKind(again, "pickup")), 1)
	again.Wait(6 * time.Second)
	expect(t, "pickups once the herb is due", len(ofKind(again, "pickup")), 2)
	other, _ := house.open(t, gametest.WithKey("bo"), gametest.WithSavesOf(first))
	expect(t, "pickups under another key", len(ofKind(other, "pickup")), 3)
}

func TestAPlaceInAKeyedRoomIsKeptApart(t *testing.T) {
	field := newScene(nil)
	first, _ := field.open(t)
	visit := func(key string, goTo vec) (arrivedAt vec) {
		room, _ := field.open(t, gametest.WithKey(key), gametest.WithSavesOf(first))
		ada := room.Join("ada")
		arrivedAt = ada.Player.Position()
		ada.Player.Teleport(goTo)
		room.Tick(1)
		room.Shutdown()
		return arrivedAt
	}
	visit("", vec{X: 100})
	expect(t, "her place in a keyed room", visit("ada", vec{X: 200}), vec{})
	expect(t, "her place back in the open", visit("", vec{X: 100}), vec{X: 100})
	expect(t, "her place back in the keyed room", visit("ada", vec{X: 200}), vec{X: 200})
	expect(t, "her place under another key", visit("bo", vec{}), vec{})
}
