package scripted_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// trader is a real game that runs trader.gd.
type trader struct {
	*testkit.Process
	t    *testing.T
	name string
}

func (w world) startTraders(t *testing.T) (traders [2]trader) {
	game, _ := project(t)
	for i := range traders {
		traders[i] = trader{Process: testkit.Godot{Project: game, Script: "res://trader.gd", Args: []string{w.URL}}.Start(t), t: t}
	}
	for i := range traders {
		var joined struct {
			OK       bool
			Name     string
			HasRules bool `json:"has_rules"`
		}
		if traders[i].Await("joined", &joined); !joined.OK || joined.HasRules {
			t.Fatalf("a game joined with %+v", joined)
		}
		traders[i].name = joined.Name
	}
	return traders
}

func (g trader) ask(name string, value any) {
	line, err := json.Marshal([]any{name, value})
	testkit.Must(g.t, err)
	g.Send(string(line))
}

func (g trader) want(event, want string) {
	g.t.Helper()
	var got struct {
		Code  string
		Value any
	}
	if g.Await(event, &got); got.Code != "" || fmt.Sprint(got.Value) != want {
		g.t.Errorf("%s got the %s %+v, want %s", g.name, event, got, want)
	}
}

func TestTwoGamesOnWifiShopAndTradeAndRejoinAfterACrash(t *testing.T) {
	t.Parallel()
	traders := serve(t, stack.Options{Link: "wifi"}).startTraders(t)
	ada, bo := traders[0], traders[1]
	ada.ask("buy", "potion")
	ada.want("reply", "[potion]")
	ada.ask("sell", []any{bo.name, "potion", 20})
	bo.want("offer", "map[item:potion price:20]")
	bo.ask("accept", nil)
	bo.want("reply", "<nil>")
	ada.want("reply", "[]")
	bo.ask("store", nil)
	bo.want("reply", "<nil>")
	ada.ask("overflow", nil)
	ada.Await("reply", new(any))
	ada.want("rejoined", "true")
	bo.want("rejoined", "true")
	for g, want := range map[trader]string{ada: "map[bag:[] gold:115]", bo: "map[bag:[potion] gold:80]"} {
		g.ask("goods", nil)
		g.want("reply", want)
		g.Send("[]")
		if code := g.Wait(); code != 0 {
			t.Errorf("a game exited with %d", code)
		}
	}
}

// sell starts a trade, and returns a function that waits for its outcome.
func sell(seller, buyer *guest, item string) (outcome func() error) {
	done, ctx := make(chan error, 1), seller.patience()
	go func() { done <- seller.Request(ctx, "sell", []any{buyer.name(), item, 20}, nil) }()
	note[any](buyer, "offer")
	return func() error { return <-done }
}

func TestAFailedTradeChangesNobodysSaveAndTheRoomGoesOn(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{GameFlags: []string{"--stuck-timeout=1h"}})
	ada, bo, witness := w.join("market"), w.join("market"), w.join("market")
	request[any](ada, "buy", "sword")
	request[any](ada, "buy", "potion")

	outcome := sell(ada, bo, "sword")
	bo.wantRefusal("accept", nil, "script_error")
	wantFault(t, outcome(), "script_error", "undone")
	w.awaitLog("no_such_method", "res://rules/trade.gd", "17")

	outcome = sell(ada, bo, "potion")
	testkit.Must(t, bo.Leave(bo.patience()))
	wantFault(t, outcome(), "script_error")
	w.awaitLog(bo.name()+" has left", "is_present", "_request_sell")

	for range 2 {
		ada.wantRefusal("wait_in_vain", nil, "script_error", "freed")
	}
	ada.wantReply("recurse", nil, nil)
	w.awaitLog("too deep", "causes itself", "res://rules/trade.gd")

	testkit.Must(t, bo.enter(levelNamed("market")))
	testkit.Must(t, ada.Send("whisper", "done"))
	ada.awaitProperty(ada.Welcome().Entity, "whispered", true)
	ada.awaitProperty(ada.Welcome().Entity, "gold", int64(65))
	testkit.Must(t, ada.Leave(ada.patience()))
	if ada.ReceiveNote(ada.patience(), "sold", nil) == nil {
		t.Error("the seller got the message of a trade that was undone")
	}
	testkit.Must(t, ada.enter(levelNamed("market")))
	ada.wantReply("goods", nil, goods{65, []string{"sword", "potion"}})
	bo.wantReply("goods", nil, goods{100, []string{}})
	if room := witness.Welcome().Room; ada.Welcome().Room != room {
		t.Errorf("the room %s did not go on", room)
	}

	ada.wantRefusal("overflow", nil, "room_crashed")
	w.awaitLog("stack overflow at res://rules/trade.gd", "in _dive")
	testkit.Must(t, ada.enter(levelNamed("market")))
	ada.wantReply("goods", nil, goods{65, []string{"sword", "potion"}})
}

func TestAClientReachesOnlyRequestsAndEachMistakeNamesItsFix(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada, bo := w.join("market"), w.join("market")
	for _, name := range []string{"grant", "_named", "_on_join", "on_join", "_request_buy", "queue_free", "free", "fail", "turn", "add_stat"} {
		ada.wantRefusal(name, "potion", "unknown_message", "add func _request_"+name)
	}
	ada.wantRefusal("buy", 7, "bad_request", "item must be of the type String, not int")
	ada.wantRefusal("echo", []any{gameserver.Vector2{X: math.NaN()}}, "bad_request", "NaN")
	const object = "\x18\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00\x00"
	testkit.Must(t, ada.Post(wire.Message{Kind: wire.Note, Name: "echo", Body: []byte(object)}))
	if refusal, err := ada.Receive(ada.patience()); err != nil || refusal.Name != "bad_request" {
		t.Errorf("an Object got %+v, %v", refusal, err)
	}

	for name, message := range map[string]string{
		"keep_node": "save.bag[0] is an Object. Save plain data", "send_node": "its value is an Object. Send plain data",
	} {
		ada.wantRefusal(name, nil, "script_error")
		w.awaitLog(message, "res://rules/trade.gd")
		if count := w.logged(message); count != 1 {
			t.Errorf("%s was logged %d times", name, count)
		}
	}
	ada.wantReply("goods", nil, goods{100, []string{}})

	ada.wantReply("whisper", "psst", nil)
	id := ada.Welcome().Entity
	ada.awaitProperty(id, "secret", "psst")
	bo.awaitProperty(id, "whispered", true)
	bo.awaitProperty(id, "secret", nil)
}
