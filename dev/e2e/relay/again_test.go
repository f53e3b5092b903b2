package relay_test

import (
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestReplacingAPeerGivesNoSignalUnlessNoOtherComes(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	ada := startPuppet(t, s.URL)
	host, _ := room(t, s, 0)
	ada.enter("", `{"room": "`+host.Welcome().Room+`"}`)
	ada.hears("connected #1")
	for _, how := range []string{"stay", "stay", "close", "leave"} {
		ada.expect("ok", `join_again.bind(%q, "relay", {"create": true})`, how)
		ada.expect("[1, 2]", "[api.get_unique_id(), peer.get_connection_status()]")
	}
	if heard := ada.log(); !slices.Equal(heard, []string{"connected_to_server", "connected #1"}) {
		t.Fatalf("the game heard %q", heard)
	}

	for i, last := range []string{`"close", "", {"code": "NOSUCH"}`, `"stay", "lobby", {}`} {
		ada.do("join_again.bind(%s)", last)
		testkit.Eventually(t, "the end of the old peer", func() bool { return len(ada.log()) == 3+i })
		if got := ada.log()[2+i]; got != "server_disconnected" {
			t.Fatalf("the game heard %q", got)
		}
		ada.enter("relay", `{"create": true}`)
	}
}
