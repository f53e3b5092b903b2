package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAScriptFollowsAPlayersPartyFriendsAndBlocks(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada := w.guest()
	testkit.Must(t, ada.gateway.Call(t.Context(), "create_party", nil, nil))
	testkit.Must(t, ada.enter(levelNamed("camp")))
	ada.awaitProperty(ada.Welcome().Entity, "groups", "1 true 0 0")
	bo := w.join("camp")
	testkit.Must(t, ada.gateway.Call(t.Context(), "add_friend", service.PlayerArgs{Name: bo.name()}, nil))
	testkit.Must(t, bo.gateway.Call(t.Context(), "add_friend", service.PlayerArgs{Name: ada.name()}, nil))
	bo.awaitProperty(bo.Welcome().Entity, "groups", "0 false 1 0")
	testkit.Must(t, ada.gateway.Call(t.Context(), "block", service.PlayerArgs{Name: bo.name()}, nil))
	testkit.Must(t, ada.gateway.Call(t.Context(), "leave_party", nil, nil))
	ada.awaitProperty(ada.Welcome().Entity, "groups", "0 false 0 1")
	bo.awaitProperty(bo.Welcome().Entity, "groups", "0 false 0 0")
}
