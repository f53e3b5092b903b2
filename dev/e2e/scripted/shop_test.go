package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// goods is the reply to the market's request "goods".
type goods struct {
	Gold int
	Bag  []string
}

func TestAShopSellsAndItsGoodsOutlastAPortalAndARestart(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada := w.join("market")
	ada.wantReply("buy", "potion", []string{"potion"})
	ada.wantRefusal("buy", "castle", "no_gold", "You cannot buy that.")
	ada.awaitProperty(ada.Welcome().Entity, "gold", int64(95))

	ada.wantReply("travel", "field", nil)
	testkit.Must(t, ada.take(ada.gateway.Follow(ada.patience(), ada.Player)))
	ada.awaitProperty(ada.Welcome().Entity, "gold", int64(95))
	w.Game.Restart()
	testkit.Eventually(t, "a seat", func() bool { return ada.enter(levelNamed("market")) == nil })
	ada.wantReply("goods", nil, goods{95, []string{"potion"}})
}
