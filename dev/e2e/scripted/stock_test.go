package scripted_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// look is the reply to the keep's request "look".
type look struct {
	Health, MaxHealth, Medals int
	Shame                     *int
	IsShut                    bool
	X                         float64
}

func TestAScriptUsesAndExtendsTheStockRules(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{Game: func(room *gameserver.Room) {
		rules.Standard(room).Chat.Filter = func(_ *gameserver.Player, line *rules.ChatLine) error {
			line.Text = strings.ToLower(line.Text)
			return nil
		}
	}})
	ada, bo := w.join("keep"), w.join("keep")
	for _, g := range []*guest{ada, bo} {
		if level := note[string](g, "welcome"); level != "keep" {
			t.Errorf("the welcome names %q", level)
		}
	}
	ada.wantRefusal("chat", rules.ChatLine{Text: "SPAM"}, "spam", "No spam.")
	ada.wantReply("chat", rules.ChatLine{Text: "DARN it"}, nil)
	if line := note[rules.ChatLine](bo, "chat"); line.Text != "**** it" {
		t.Errorf("the chat line is %q", line.Text)
	}

	smite := rules.Use{Ability: "smite", Target: bo.Welcome().Entity}
	ada.wantRefusal("ability.use", smite, "no_mana")
	ada.wantRefusal("door.open", "Gate", "unworthy", "Gate opens for a victor.")
	ada.wantReply("arm", nil, nil)
	ada.wantRefusal("botch", nil, "script_error")
	ada.wantReply("look", nil, look{Health: 50, MaxHealth: 80, IsShut: true, X: 100})

	ada.wantReply("ability.use", smite, nil)
	if dead := note[string](ada, "died"); dead != bo.name() {
		t.Errorf("%s died", dead)
	}
	if took := note[[]any](ada, "took"); !reflect.DeepEqual(took, []any{"gold", int64(7)}) {
		t.Errorf("the killer took %v", took)
	}
	ada.wantReply("door.open", "Gate", nil)
	testkit.Eventually(t, "the gate to open", func() bool { return !request[look](ada, "look", nil).IsShut })
	ada.wantReply("shut", nil, nil)
	testkit.Eventually(t, "the gate to shut", func() bool { return request[look](ada, "look", nil).IsShut })

	ada.wantReply("teleport", gameserver.Vector2{X: 400, Y: 100}, nil)
	if portal := note[string](ada, "portal"); portal != "Arch" {
		t.Errorf("the portal is %q", portal)
	}
	ada.wantReply("store", nil, true)
	ada.wantReply("look", nil, look{Health: 50, MaxHealth: 80, IsShut: true, X: 400})
}

func TestAScriptRunsAMatch(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada, bo, cy := w.guest(), w.guest(), w.guest()
	create := service.JoinRequest{Level: "keep", Create: true}
	create.Settings = json.RawMessage(`{"most": 2}`)
	testkit.Must(t, ada.enter(create))
	sameRoom := service.JoinRequest{Room: ada.Welcome().Room}
	testkit.Must(t, bo.enter(sameRoom))
	wantFault(t, cy.enter(sameRoom), "crowded", "Two is enough.")

	ada.wantReply("start", nil, nil)
	testkit.Must(t, bo.Send("kick", nil))
	wantFault(t, bo.Wait(bo.patience()), "kicked", "Begone.")
	wantFault(t, cy.enter(sameRoom), "room_locked")
	testkit.Must(t, ada.Send("end", nil))
	wantFault(t, ada.Wait(ada.patience()), "room_closed", "The match is over.")

	testkit.Must(t, ada.enter(create))
	if medals := request[look](ada, "look", nil).Medals; medals != 1 {
		t.Errorf("the awaiting close hook gave %d medals", medals)
	}
	testkit.Must(t, bo.enter(service.JoinRequest{Room: ada.Welcome().Room}))
	testkit.Must(t, ada.Send("march", nil))
	var arrivals []wire.Welcome
	for _, g := range []*guest{ada, bo} {
		testkit.Must(t, g.take(g.gateway.Follow(g.patience(), g.Player)))
		arrivals = append(arrivals, g.Welcome())
	}
	if arrivals[0].Level != "field" || arrivals[0].Room != arrivals[1].Room {
		t.Errorf("they arrived in %+v", arrivals)
	}
}
