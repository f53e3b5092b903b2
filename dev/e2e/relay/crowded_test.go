package relay_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// One watcher stands for a crowd: the state is as large as a small one for each of many peers.
func TestASynchronizerGivesWayToTheRateAndAnUnreliableRPCDoesNot(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--byte-rate=8192", "--max-message=4096"}})
	host, ada := startPuppet(t, s.URL), startPuppet(t, s.URL)
	host.enter("relay", `{"create": true}`)
	host.do("own_pawn(2, 0)")
	ada.enter("relay", "{}")
	ada.hears("connected #1")
	ada.do("own_pawn(2, 1200)")
	// By then, every frame's state would have been several times the burst.
	testkit.Eventually(t, "a late state", func() bool {
		return host.do(`stage.pawn("Own").velocity.x > 180`) == "true" || ada.do("peer.end_reason") != "<null>"
	})
	ada.expect("<null>", "peer.end_reason")
	host.do("stage.tell_bytes()")
	for word := range strings.FieldsSeq("a b c d e f g h") {
		ada.do("api.send_bytes(%q.to_utf8_buffer(), 1, 0)", word)
		host.hears("bytes %s #2", word)
	}
}

func TestUnreliablePacketsGiveWayToAStalledPlayer(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--max-queue=2097152", "--max-server-message=1048576"}})
	host, players := room(t, s, 2)
	slow, ada := players[0], players[1]
	stuck, free := make(chan struct{}), make(chan struct{})
	go slow.Look(func(*wire.Mirror) { close(stuck); <-free })
	<-stuck

	state := packet(2, strings.Repeat("x", 60_000))
	state[4] = 0
	for range 50 {
		testkit.Must(t, host.Post(packets(state, packet(3, "next"))))
		wantPackets(t, ada, packet(1, "next"))
	}
	testkit.Must(t, host.Post(packets(packet(2, "still here"))))
	close(free)
	for {
		message, err := slow.Receive(patience(t))
		testkit.Must(t, err)
		if strings.HasSuffix(string(message.Body), "still here") {
			return
		}
	}
}
