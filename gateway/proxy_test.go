package gateway_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// echoServer stands where a game server would. It greets with the URL that it
// got, and returns each message until "bye", after which it hangs up at once.
func echoServer(w http.ResponseWriter, r *http.Request) {
	if !websocket.IsWebSocketUpgrade(r) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		fmt.Fprint(w, r.URL.Path)
		return
	}
	conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	message := []byte(r.URL.String())
	for err == nil && conn.WriteMessage(websocket.BinaryMessage, message) == nil && string(message) != "bye" {
		_, message, err = conn.ReadMessage()
	}
}

// proxyRig has the game servers "far", behind the proxy, and "near", in the process.
func proxyRig(tb testing.TB) (r *rig, stopAuthserver func()) {
	auth := newAuthserver(tb)
	enlist(tb, auth, "far", listen(tb, http.HandlerFunc(echoServer)).URL)
	enlist(tb, auth, "gone", "http://"+testkit.ReserveAddress(tb))
	listener := listen(tb, auth)
	return newRig(tb, gateway.Config{
		Authservers: []string{listener.URL}, Limits: gateway.Limits{NoRateLimits: true},
		LocalGameServers: map[string]http.Handler{"near": http.HandlerFunc(echoServer)},
	}), listener.Close
}

func next(tb testing.TB, conn *websocket.Conn) []byte {
	tb.Helper()
	_, message, err := conn.ReadMessage()
	testkit.Must(tb, err)
	return message
}

func playGoodbye(tb testing.TB, conn *websocket.Conn) fault.Error {
	tb.Helper()
	var record wire.ServerRecord
	if _, err := wire.DecodeServer(next(tb, conn), 2, &record); err != nil || record.Goodbye == nil {
		tb.Fatalf("got %+v and %v, want a goodbye", record, err)
	}
	return *record.Goodbye
}

func TestPlayAndGeometryReachTheGameServer(t *testing.T) {
	r, _ := proxyRig(t)
	for _, server := range []string{"far", "near"} {
		conn := r.dial("/play/" + server + "?protocol=1")
		if greeting := string(next(t, conn)); greeting != "/?protocol=1" {
			t.Errorf("%s was asked for %s", server, greeting)
		}
		for _, size := range []int{1, 1018, 1024, 4 << 20, 3, 70000} {
			sent := make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(sent)
			testkit.Must(t, conn.WriteMessage(websocket.BinaryMessage, sent))
			if !bytes.Equal(next(t, conn), sent) {
				t.Errorf("%d bytes came back changed from %s", size, server)
			}
		}
		testkit.Must(t, conn.WriteMessage(websocket.BinaryMessage, []byte("bye")))
		last := string(next(t, conn))
		if _, _, err := conn.ReadMessage(); last != "bye" || !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
			t.Errorf("%s ended with %q and %v", server, last, err)
		}
		got := r.send(http.MethodGet, "/play/"+server+"/levels/abc123", "")
		if got.body != "/levels/abc123" || len(got.header.Values("Access-Control-Allow-Origin")) != 1 {
			t.Errorf("geometry from %s: %+v", server, got)
		}
	}
}

func TestTheProxyGoesOnlyWhereTheDirectorySays(t *testing.T) {
	r, _ := proxyRig(t)
	want(t, playGoodbye(t, r.dial("/play/"+strings.TrimPrefix(r.url, "http://"))), "server_not_found", "")
	want(t, playGoodbye(t, r.dial("/play/gone")), "unavailable", "join again")
	want(t, r.send(http.MethodGet, "/play/gone/levels/abc", "").Error, "unavailable", "")
	want(t, r.send(http.MethodGet, "/play/far/levels/..%2freadyz", "").Error, "not_found", "")
	want(t, r.send(http.MethodGet, "/play/far/readyz", "").Error, "not_found", "")
	want(t, r.send(http.MethodGet, "/play/far", "").Error, "bad_request", "WebSocket")
}

func TestPlayersResumeWhileTheAuthserverIsDown(t *testing.T) {
	r, stopAuthserver := proxyRig(t)
	next(t, r.dial("/play/far"))
	stopAuthserver()
	if greeting := string(next(t, r.dial("/play/far"))); greeting != "/" {
		t.Errorf("got %q", greeting)
	}
}

func TestCloseCutsProxiedSockets(t *testing.T) {
	r, _ := proxyRig(t)
	conn := r.dial("/play/far")
	next(t, conn)
	r.door.Close()
	if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkProxy compares a round trip of 64 bytes, and the memory of an open
// socket with both its ends, with the proxy ("far") and without ("near").
func BenchmarkProxy(b *testing.B) {
	inUse := func() float64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc + memory.StackInuse)
	}
	for _, server := range []string{"near", "far"} {
		b.Run(server, func(b *testing.B) {
			const players = 500
			r, _ := proxyRig(b)
			before := inUse()
			var conn *websocket.Conn
			for range players {
				conn = r.dial("/play/" + server)
				next(b, conn)
			}
			held := inUse() - before
			message := make([]byte, 64)
			for b.Loop() {
				testkit.Must(b, conn.WriteMessage(websocket.BinaryMessage, message))
				next(b, conn)
			}
			b.ReportMetric(held/players, "B/socket")
		})
	}
}

func TestAFullGameServerIsNotBlamedOnItsAddress(t *testing.T) {
	auth := newAuthserver(t)
	enlist(t, auth, "full", listen(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fault.Unavailable.New("the server is at its limit of 2 sockets").Write(w)
	})).URL)
	r := newRig(t, gateway.Config{LocalAuthserver: auth})
	want(t, playGoodbye(t, r.dial("/play/full")), "unavailable", "limit of 2 sockets")
	if log := r.logged(); strings.Contains(log, "--advertise-url") || !strings.Contains(log, "limit of 2 sockets") {
		t.Errorf("the log is:\n%s", log)
	}
}
