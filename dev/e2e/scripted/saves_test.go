package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/testkit"
)

type wallet struct{ Coins int }

// earning is a game with no stock rule but in the market, whose Go code has a wallet in the save.
func earning(room *gameserver.Room) {
	if room.Level().Name == "market" {
		rules.Standard(room)
	}
	gameserver.Handle(room, "earn", func(p *gameserver.Player, coins int) (int, error) {
		held := gameserver.Saved(p, "wallet", wallet{})
		held.Coins += coins
		return held.Coins, nil
	})
}

func TestGoRulesAndAScriptShareOneVersionedSaveIn3D(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{Game: earning})
	ada := w.join("market")
	request[any](ada, "buy", "sword")
	ada.rejoin("vault")
	upgraded := []any{[]any{"sword"}, true, false}
	ada.wantReply("chest", nil, upgraded)
	ada.wantReply("place", nil, gameserver.Vector3{X: 1, Y: 2, Z: 3})

	ada.wantReply("wallet", nil, nil)
	ada.wantReply("earn", 10, 10)
	ada.wantReply("wallet", nil, wallet{10})
	ada.wantReply("spend", 4, 4)
	ada.wantRefusal("spend", "all", "script_error")
	w.awaitLog("save.wallet does not fit the type that the Go rules give it")
	ada.wantReply("earn", 1, 5)
	ada.wantReply("wallet", nil, wallet{5})

	ada.wantRefusal("gold", nil, "script_error")
	w.awaitLog("call rules.AddStats or rules.Standard", "res://rules/vault.gd")

	ada.rejoin("field")
	ada.wantReply("earn", 1, 6)
	testkit.Must(t, ada.Leave(ada.patience()))
	wantFault(t, ada.enter(levelNamed("market")), "save_unreadable")
	w.awaitLog("has version 1, and the level market knows only 0")
	testkit.Must(t, ada.enter(levelNamed("vault")))
	ada.wantReply("chest", nil, upgraded)
	ada.wantReply("wallet", nil, wallet{6})
}
