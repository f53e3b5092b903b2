package gameserver_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

type order struct {
	ItemName string `validate:"required"`
	Count    int64  `validate:"min=1"`
	At       gameserver.Vec
}

func echoShop(room *gameserver.Room) {
	gameserver.Handle(room, "buy", func(_ *gameserver.Player, o order) (order, error) {
		return o, map[string]error{"crown": gameserver.Fail("no_gold", "you need 5 gold"), "bug": errors.New("a secret cause")}[o.ItemName]
	})
	gameserver.Handle(room, "many", func(_ *gameserver.Player, orders []order) (int, error) { return len(orders), nil })
	gameserver.Listen(room, "cart", func(*gameserver.Player, struct{ ByShop map[string][]*order }) error { return nil })
	gameserver.Handle(room, "any", func(_ *gameserver.Player, value any) (any, error) { return value, nil })
}

func TestHandlersCheckTheirInputAndNameTheFault(t *testing.T) {
	ana := gametest.New(t, echoShop).Join("ana")
	type fields = map[string]any
	var deep any
	for range 40 {
		deep = []any{deep}
	}
	for _, c := range []struct {
		name       string
		value      any
		code, says string
	}{
		{"buy", fields{"count": 1}, "bad_request", "item_name breaks the rule required"},
		{"buy", fields{"item_name": "axe", "count": 0}, "bad_request", "count breaks the rule min=1"},
		{"buy", fields{"item_name": "axe", "count": 1.5}, "bad_request", "count"},
		{"buy", order{"axe", 1, gameserver.Vec{X: math.NaN()}}, "bad_request", "at"},
		{"buy", "axe", "bad_request", "buy"},
		{"many", []order{{"axe", 1, gameserver.Vec{}}, {}}, "bad_request", "[1].item_name"},
		{"cart", fields{"by_shop": fields{"inn": []any{nil, order{ItemName: "ale", Count: -5}}}}, "bad_request", "by_shop[inn][1].count breaks the rule min=1"},
		{"any", deep, "bad_request", "32"},
		{"buy", order{ItemName: "crown", Count: 1}, "no_gold", "you need 5 gold"},
		{"buy", order{ItemName: "bug", Count: 1}, "internal", "the server failed"},
		{"sell", nil, "unknown_message", `"sell"`},
	} {
		_, err := gametest.Request[any](ana, c.name, c.value)
		if codeOf(err) != c.code || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%s %v: got %v, want %s with %q", c.name, c.value, err, c.code, c.says)
		}
	}
	reply, err := gametest.Request[order](ana, "buy", fields{"item_name": "axe", "count": 2.0})
	expect(t, "a good order after the bad ones", fmt.Sprint(reply, err), "{axe 2 {0 0 0}} <nil>")
	count, err := gametest.Request[any](ana, "any", []any{1, "two"})
	expect(t, "an untyped value", fmt.Sprint(count, err), "[1 two] <nil>")
}

func TestMessagesGoToOneSomeOrAll(t *testing.T) {
	room := gametest.New(t, noRules)
	ana, bo, cy := room.Join("ana"), room.Join("bo"), room.Join("cy")
	ana.Player.Send("news", "one")
	room.SendTo([]*gameserver.Player{ana.Player, bo.Player}, "news", "some")
	room.Broadcast("news", "all")
	news := func(c *gametest.Client) []string { return gametest.Received[string](c, "news") }
	expect(t, "received", fmt.Sprint(news(ana), news(bo), news(cy)), "[one some all] [some all] [all]")
}

func TestAVecIsTheVectorOfItsLevel(t *testing.T) {
	room := gametest.New(t, noRules)
	ana := room.Join("ana")
	ana.Player.Send("at", gameserver.Vec{X: 1, Y: 2})
	expect(t, "in 2D", gametest.Received[any](ana, "at")[0], any(gameserver.Vector2{X: 1, Y: 2}))
}

func TestPrivatePropertiesReachTheOwnerAlone(t *testing.T) {
	const exact = 9007199254740993
	room := gametest.New(t, noRules)
	ana, bo := room.Join("ana"), room.Join("bo")
	ana.Player.Set("hat", "red")
	ana.Player.SetPrivate("gold", exact)
	room.Tick(1)
	expect(t, "the owner", fmt.Sprint(gametest.Property[int64](ana, ana.Player.Entity, "gold")), "9007199254740993 true")
	expect(t, "another", fmt.Sprint(gametest.Property[int64](bo, ana.Player.Entity, "gold")), "0 false")
	expect(t, "a public one", fmt.Sprintln(gametest.Property[string](bo, ana.Player.Entity, "hat")), "red true\n")
	expect(t, "the server", fmt.Sprint(gameserver.Get[int64](ana.Player.Entity, "gold")), "9007199254740993 true")
}

func TestMessagesSentJustBeforeLeavingAreHandled(t *testing.T) {
	var heard []string
	room := gametest.New(t, func(room *gameserver.Room) {
		gameserver.Listen(room, "say", func(_ *gameserver.Player, text string) error { heard = append(heard, text); return nil })
	})
	ana := room.Join("ana")
	ana.Send("say", "bye")
	ana.Leave()
	expect(t, "heard", fmt.Sprint(heard), "[bye]")
}
