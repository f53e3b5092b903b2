package relay_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// BenchmarkRelayDelay times a packet from a host to a player, in turn through a
// `tickhall serve` process and over one bare WebSocket, and reports the difference.
func BenchmarkRelayDelay(b *testing.B) {
	const pause = time.Millisecond // The server goes idle between packets, and stays under its rates.
	host, players := room(b, stack.ServeProcess(b, stack.Options{}), 1)
	content := strings.Repeat("x", 100)
	sendDirectly := bareSocket(b)
	var relayed, direct []time.Duration
	for b.Loop() {
		time.Sleep(pause)
		began := time.Now()
		testkit.Must(b, host.Post(packets(packet(2, content))))
		wantPackets(b, players[0], packet(1, content))
		relayed = append(relayed, time.Since(began))

		time.Sleep(pause)
		began = time.Now()
		sendDirectly(packet(2, content))
		direct = append(direct, time.Since(began))
	}
	slices.Sort(relayed)
	slices.Sort(direct)
	for name, percent := range map[string]int{"p50": 50, "p99": 99} {
		at := len(relayed) * percent / 100
		b.ReportMetric(float64(direct[at].Microseconds()), "direct-"+name+"-µs")
		b.ReportMetric(float64((relayed[at] - direct[at]).Microseconds()), "added-"+name+"-µs")
	}
}

// bareSocket returns a function that sends a message and waits until the other end has read it.
func bareSocket(b *testing.B) func([]byte) {
	arrived := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(arrived)
		socket, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = socket.Close() }()
		for _, _, err := socket.ReadMessage(); err == nil; _, _, err = socket.ReadMessage() {
			arrived <- struct{}{}
		}
	}))
	b.Cleanup(server.Close)
	socket, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
	testkit.Must(b, err)
	_ = response.Body.Close()
	b.Cleanup(func() { _ = socket.Close() })
	return func(message []byte) {
		testkit.Must(b, socket.WriteMessage(websocket.BinaryMessage, message))
		<-arrived
	}
}
