package scripted_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// books is the reply to the bank's request "books".
type books struct {
	Gold, Deposits int
	Guilds         map[string]int
}

// wantDelivery waits for the next one: its sender, why it came back, and the gold that the guest then has.
func (g *guest) wantDelivery(want ...string) {
	g.tb.Helper()
	if got := note[[]string](g, "got"); !slices.Equal(got, want) {
		g.tb.Errorf("got the delivery %q, want %q", got, want)
	}
}

func TestAGuildBankAndMail(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada, bo := w.join("bank"), w.guest()
	testkit.Must(t, bo.enter(service.JoinRequest{Level: "bank", RoomOptions: service.RoomOptions{Private: true}}))
	for i, g := range []*guest{ada, bo} {
		if guild := request[struct{ Gold int }](g, "deposit", ""); guild.Gold != 10*(i+1) {
			t.Errorf("deposit %d left %d gold", i+1, guild.Gold)
		}
	}
	ada.wantRefusal("deposit", "stumble", "script_error")
	w.awaitLog("bank.gd", "nothing")
	ada.wantRefusal("deposit", "bloat", "record_too_large", "guilds/7")
	ada.wantReply("split", nil, nil)

	ada.wantReply("give", bo.name(), nil)
	bo.wantDelivery(ada.name(), "", "97")
	ada.wantReply("give", "nobody\n", nil)
	ada.wantDelivery(ada.name(), "character_not_found", "83")
	testkit.Must(t, bo.Leave(bo.patience()))
	w.Command("deliveries", "send", bo.name(), `{"gold": 100, "is_broken": true}`)
	ada.wantReply("give", bo.name(), nil)

	w.Game.Restart()
	testkit.Eventually(t, "a seat", func() bool { return bo.enter(levelNamed("bank")) == nil })
	bo.wantDelivery(ada.name(), "", "104")
	bo.wantReply("mend", nil, nil)
	bo.wantDelivery("", "", "204")
	bo.rejoin("bank")
	bo.wantReply("books", nil, books{204, 2, map[string]int{"guilds/7": 15, "guilds/8": 5}})
	if waiting := w.Command("deliveries", "list", bo.name(), "--json"); strings.TrimSpace(waiting) != "[]" {
		t.Errorf("these still wait: %s", waiting)
	}

	game, _ := project(t)
	var seen struct{ Text string }
	testkit.Godot{Project: game, Script: "res://bank_reader.gd", Args: []string{w.URL}}.Start(t).Await("seen", &seen)
	const guild = `{&"banner": Vector2i(3, 4),&"gold": 15}`
	want := `["not_logged_in", ` + guild + `, "record_not_found", {"next": "","records": [{"is_public": true,"key": "guilds/7","value": ` + guild + `,"version": 3}]}]`
	if seen.Text != want {
		t.Errorf("a client read %s, want %s", seen.Text, want)
	}
}
