package relay_test

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// transport is all that differs between the two runs of the scenario.
type transport struct{ host, join func(puppet) }

func TestOneScenarioLogsTheSameOverWebSocketsAndOverARoom(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	var reference, ours []string
	t.Run("WebSocketMultiplayerPeer", func(t *testing.T) {
		_, port, _ := net.SplitHostPort(testkit.ReserveAddress(t))
		// Godot's own peer complains when it writes to a socket that is closing.
		reference = playScenario(t, s.URL, transport{
			host: func(p puppet) { p.do("listen(%s)", port) },
			join: func(p puppet) { p.do("dial(%s)", port) },
		}, "ready_state != STATE_OPEN")
	})
	t.Run("TickhallPeer", func(t *testing.T) {
		ours = playScenario(t, s.URL, transport{
			host: func(p puppet) { p.enter("relay", `{"create": true}`) },
			join: func(p puppet) { p.enter("relay", "{}") },
		})
	})
	if !slices.Equal(reference, ours) {
		t.Errorf("over WebSockets:\n%s\n\nover a room:\n%s", strings.Join(reference, "\n"), strings.Join(ours, "\n"))
	}
	t.Logf("%d lines compared", len(ours))
}

// playScenario returns the three logs, with each peer id replaced by its order of appearance.
func playScenario(t *testing.T, url string, over transport, allowErrors ...string) []string {
	allowErrors = append(allowErrors, "RPC 'commanded' is not allowed")
	host, ada, bob := startPuppet(t, url, allowErrors...), startPuppet(t, url, allowErrors...), startPuppet(t, url, allowErrors...)
	everyone := []puppet{host, ada, bob}
	for _, p := range everyone {
		p.do(`stage.ask_for_password("open")`)
	}
	enter := func(p puppet) string {
		before := len(p.log())
		over.join(p)
		testkit.Eventually(t, "the connection", func() bool { return slices.Contains(p.log()[before:], "connected #1") })
		id := p.do("api.get_unique_id()")
		host.hears("connected #%s", id)
		return id
	}

	over.host(host)
	adaID := enter(ada)
	host.do(`stage.spawner.spawn("Rock")`)
	ada.hears("spawned Rock")
	for _, property := range []string{"place", "score"} {
		host.do(`stage.pawn("Rock").set(%q, 7)`, property)
		ada.hears("Rock %s 7", property)
	}
	bobID := enter(bob)
	bob.hears("spawned Rock")
	bob.hears("Rock score 7")
	ada.hears("connected #%s", bobID)

	ids := []string{"1", adaID, bobID}
	callEveryWay(everyone, ids)
	handOver(host, ada, bob, ids)

	host.do(`stage.pawn("Rock").synchronizer.set_visibility_for(%s, true)`, adaID)
	host.do(`stage.pawn("Rock").synchronizer.set_visibility_public(false)`)
	bob.hears("despawned Rock")
	host.do(`stage.pawn("Rock").set("score", 8)`)
	ada.hears("Rock score 8")
	host.do(`stage.pawn("Rock").synchronizer.set_visibility_public(true)`)
	bob.hears("Rock score 8")
	host.do(`stage.hide_by_filter("Rock", %s)`, adaID)
	ada.hears("despawned Rock")
	host.do(`stage.pawn("Rock").queue_free()`)
	testkit.Eventually(t, "the last despawn", func() bool { return bob.do(`stage.has_node("Rock")`) == "false" })

	host.do("api.disconnect_peer(%s)", bobID)
	bob.hears("server_disconnected")
	ada.hears("disconnected #%s", bobID)
	bobID = enter(bob)
	ada.hears("connected #%s", bobID)
	ada.do("peer.close()")
	ada.hears("server_disconnected")
	host.hears("disconnected #%s", adaID)
	bob.hears("disconnected #%s", adaID)
	before := len(bob.log())
	host.do("peer.close()")
	host.hears("server_disconnected")
	testkit.Eventually(t, "the host's leaving", func() bool { return slices.Contains(bob.log()[before:], "server_disconnected") })
	return withPlainIDs(everyone)
}

// callEveryWay has each peer call each kind of RPC on all, on one, and on all but one.
func callEveryWay(everyone []puppet, ids []string) {
	for from, sender := range everyone {
		next := ids[(from+1)%len(ids)]
		for _, method := range []string{"reliable", "unreliable", "ordered", "local"} {
			for label, target := range slices.All([]string{"0", next, "-" + next}) {
				sender.do(`stage.actor.rpc_id(%s, %q, %d)`, target, method, label)
			}
		}
		sender.do(`stage.actor.rpc("commanded", "by the first authority")`)
		sender.do(`stage.actor.rpc("local", "done")`)
		for _, p := range everyone {
			p.hears("local done #%s", ids[from])
		}
	}
}

// handOver makes Ada the authority of a node's RPCs and of a synchronizer.
func handOver(host, ada, bob puppet, ids []string) {
	for _, p := range []puppet{host, bob, ada} {
		p.do("stage.actor.set_multiplayer_authority(%s)", ids[1])
		p.do("stage.add_flag(%s)", ids[1])
	}
	ada.do(`stage.actor.rpc("commanded", "by Ada")`)
	ada.do(`stage.pawn("Flag").synchronizer.set_visibility_public(true)`)
	ada.do(`stage.pawn("Flag").set("place", 3)`)
	for _, p := range []puppet{host, bob} {
		p.hears("commanded by Ada #%s", ids[1])
		p.hears("Flag place 3")
	}
}

func withPlainIDs(everyone []puppet) (lines []string) {
	var seen []string
	peerID := regexp.MustCompile(`#\d+`)
	for index, p := range everyone {
		for _, line := range p.log() {
			lines = append(lines, fmt.Sprint(index, " ", peerID.ReplaceAllStringFunc(line, func(id string) string {
				if id == "#1" {
					return "host"
				}
				if !slices.Contains(seen, id) {
					seen = append(seen, id)
				}
				return fmt.Sprint("player", slices.Index(seen, id))
			})))
		}
	}
	return lines
}
