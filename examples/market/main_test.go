package main

import (
	"errors"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func ask(c *gametest.Client, name string, value any) (code string) {
	_, err := gametest.Request[any](c, name, value)
	if refusal := (*gameserver.Error)(nil); errors.As(err, &refusal) {
		return refusal.Code
	}
	return ""
}

func gold(c *gametest.Client) int64 {
	amount, _ := gametest.Property[int64](c, c.Player.Entity, "gold")
	return amount
}

func TestWhatIsBoughtIsThereTomorrow(t *testing.T) {
	today := gametest.New(t, game)
	ana := today.Join("ana")
	if have, err := gametest.Request[int64](ana, "buy", order{"apple", 3}); have != 3 || err != nil {
		t.Fatalf("buying gave %d, %v", have, err)
	}
	for wanted, code := range map[order]string{{"sword", 2}: "no_gold", {"moon", 1}: "not_sold", {"apple", -1}: "bad_request"} {
		if got := ask(ana, "buy", wanted); got != code {
			t.Errorf("%v gave %q, want %q", wanted, got, code)
		}
	}
	ana.Leave()

	ana = gametest.New(t, game, gametest.WithSavesOf(today)).Join("ana")
	if items, _ := gametest.Property[map[string]int64](ana, ana.Player.Entity, "bag"); items["apple"] != 3 || gold(ana) != 44 {
		t.Errorf("ana has %v and %d gold, want 3 apples and 44", items, gold(ana))
	}
}

func TestPayingNeedsGoldAndNearness(t *testing.T) {
	room := gametest.New(t, game)
	ana, bo := room.Join("ana"), room.Join("bo")
	for _, try := range []struct {
		distance float64
		gold     int64
		code     string
	}{{50, 51, "no_gold"}, {50, 20, ""}, {500, 1, "too_far"}} {
		bo.Player.Teleport(ana.Player.Position().Add(gameserver.Vec{X: try.distance}))
		room.Tick(1)
		if got := ask(ana, "pay", payment{bo.Player.ID(), try.gold}); got != try.code {
			t.Errorf("%+v gave %q", try, got)
		}
	}
	if gold(ana) != 30 || gold(bo) != 70 {
		t.Errorf("they have %d and %d gold, want 30 and 70", gold(ana), gold(bo))
	}
}
