package relay_test

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// defaultLimit reads a limit's default from its tag.
func defaultLimit(t *testing.T, name string) int {
	t.Helper()
	field, _ := reflect.TypeFor[daemon.Limits]().FieldByName(name)
	limit, err := strconv.Atoi(field.Tag.Get("default"))
	testkit.Must(t, err)
	return limit
}

// A loaded machine runs fewer frames a second, so the cost is counted by the frame and scaled to 60 Hz.
func TestAHostWith32PlayersStaysInsideTheDefaultLimits(t *testing.T) {
	t.Parallel()
	const players, frames, rate = 32, 30, 60
	s := stack.Serve(t, stack.Options{})
	host, ada := startPuppet(t, s.URL), startPuppet(t, s.URL)
	host.enter("relay", `{"create": true}`)
	ada.enter("relay", "{}")
	var bots []*client.Player
	for range players - 1 {
		bots = append(bots, seat(t, guest(s), service.JoinRequest{Level: "relay"}))
	}
	host.hears("connected #%d", players+1)

	host.do("start_meter()")
	sentAfter := func(frames int) (messages, bytes int) {
		_, err := fmt.Sscanf(host.do("read_meter.bind(%d)", frames), "[%d, %d]", &messages, &bytes)
		testkit.Must(t, err)
		return messages, bytes
	}

	// Otherwise one player could spend the host's whole rate.
	const bulk = 60_000
	ada.hears("connected #%d", players+1)
	ada.do(`api.send_bytes("x".repeat(%d).to_utf8_buffer())`, bulk)
	for _, bot := range bots {
		testkit.Eventually(t, "a player's broadcast", func() bool { return bot.Stats().BytesIn > bulk })
	}
	if _, bytes := sentAfter(0); bytes > 2*bulk {
		t.Errorf("passing on %d bytes to everybody cost the host %d", bulk, bytes)
	}

	// The same holds for the smallest packets, whose lists of targets outweigh them.
	const tiny, tinyBytes = 200, 17
	_, spent := sentAfter(0)
	heard := bots[0].Stats().BytesIn
	ada.do(`stage.send_tiny.bind(%d)`, tiny)
	testkit.Eventually(t, "a player's tiny broadcasts", func() bool { return bots[0].Stats().BytesIn-heard >= tiny*tinyBytes })
	if _, bytes := sentAfter(0); bytes > spent+4*tiny*tinyBytes {
		t.Errorf("passing on %d bytes in tiny packets cost the host %d", tiny*tinyBytes, bytes-spent)
	}

	host.do("stage.crowd.bind(%d)", players+1)
	ada.hears("spawned Crowd32")
	before := bots[0].Stats().BytesIn
	messages, bytes := sentAfter(frames)
	messages, bytes = messages*rate/frames, bytes*rate/frames
	t.Logf("at %d Hz the host sends %d messages and %d bytes a second", rate, messages, bytes)
	times := defaultLimit(t, "HostRate")
	if messages > times*defaultLimit(t, "MessageRate") || bytes > times*defaultLimit(t, "ByteRate") {
		t.Error("that is over a host's limits")
	}
	const leastBytesOfAState = 8
	testkit.Eventually(t, "every frame's state at a bot", func() bool {
		return bots[0].Stats().BytesIn-before > frames*players*leastBytesOfAState
	})
	host.do(`stage.pawn("Crowd32").set("place", 5)`)
	ada.hears("Crowd32 place 5")
	host.expect(strconv.Itoa(players), "api.get_peers().size()")
}

func TestASlowOrFloodingPlayerHoldsUpNobody(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--max-queue=2097152", "--max-server-message=1048576"}})
	host, players := room(t, s, 3)
	slow, flooder, ada := players[0], players[1], players[2]
	stuck, free := make(chan struct{}), make(chan struct{})
	go slow.Look(func(*wire.Mirror) { close(stuck); <-free })
	<-stuck
	defer close(free)

	bulk := strings.Repeat("x", 60_000)
	for round := range 50 {
		_ = flooder.Post(packets(packet(1, bulk))) // It fails once the server has closed the socket.
		testkit.Must(t, host.Post(packets(packet(2, bulk), packet(4, strconv.Itoa(round)))))
		wantPackets(t, ada, packet(1, strconv.Itoa(round)))
	}
	wantCode(t, flooder.Wait(patience(t)), "rate_limited")
	var left [2]int
	for index := range left {
		testkit.Must(t, host.ReceiveNote(patience(t), "@peer_left", &left[index]))
	}
	if left != [2]int{2, 3} && left != [2]int{3, 2} {
		t.Fatalf("the peers %v left, want the slow one and the flooder", left)
	}
	testkit.Must(t, host.Post(packets(packet(0, "on we go"))))
	wantPackets(t, ada, packet(1, "on we go"))
}
