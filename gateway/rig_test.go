package gateway_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	gatewayKey = "the-key-of-the-gateway-role-in-these-tests"
	gameKey    = "the-key-of-the-game-server-role-in-these-tests"
	hostKey    = "the-key-of-a-dedicated-host-in-these-tests"
	ada        = `{"username":"Ada","password":"correct horse"}`
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a gateway on a loopback port.
type rig struct {
	tb   testing.TB
	door *gateway.Server
	url  string

	mu  sync.Mutex
	log strings.Builder
}

func newAuthserver(tb testing.TB) *authserver.Server {
	tb.Helper()
	auth, err := authserver.New(tb.Context(), authserver.Config{
		DataDir: tb.TempDir(), Migrate: true, GatewayKey: gatewayKey, GameServerKey: gameKey, HostKey: hostKey,
		Directory: authserver.DirectoryConfig{LeaseTimeout: time.Hour, WrongCodesPerMinute: -1},
	})
	testkit.Must(tb, err)
	tb.Cleanup(func() { testkit.Must(tb, auth.Close()) })
	return auth
}

// newRig gives the gateway a real authserver, unless config has one.
func newRig(tb testing.TB, config gateway.Config) *rig {
	tb.Helper()
	r := &rig{tb: tb}
	if config.Authservers == nil && config.LocalAuthserver == nil {
		config.LocalAuthserver = newAuthserver(tb)
	}
	if config.Key == "" {
		config.Key = gatewayKey
	}
	config.Logger = slog.New(slog.NewJSONHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	r.door, err = gateway.New(config)
	testkit.Must(tb, err)
	tb.Cleanup(r.door.Close)
	r.url = listen(tb, r.door).URL
	return r
}

// listen serves on a reserved address, so that nothing else answers there once a test has closed it.
func listen(tb testing.TB, handler http.Handler) *httptest.Server {
	listener, err := net.Listen("tcp", testkit.ReserveAddress(tb))
	testkit.Must(tb, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	server.Start()
	tb.Cleanup(server.Close)
	return server
}

// enlist puts a game server with the level lobby into the directory.
func enlist(tb testing.TB, auth http.Handler, id, address string) {
	tb.Helper()
	_, err := service.Heartbeat.Do(tb.Context(), service.InProcess(auth, gameKey), service.HeartbeatRequest{
		Process: service.Process{Server: id, Incarnation: id}, Started: 1, Sequence: 1, Address: address,
		Status: service.Status{Levels: []service.Level{{Name: "lobby", Capacity: 8}, {Name: "relay", Capacity: 8}}},
	})
	testkit.Must(tb, err)
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

// answer is an HTTP reply or a socket message.
type answer struct {
	ID      int
	Result  map[string]any
	Error   fault.Error
	Goodbye fault.Error

	status int
	header http.Header
	body   string
}

// send makes a request. headers are names and values in turn.
func (r *rig) send(method, path, body string, headers ...string) answer {
	r.tb.Helper()
	request, err := http.NewRequestWithContext(r.tb.Context(), method, r.url+path, strings.NewReader(body))
	testkit.Must(r.tb, err)
	request.Header, request.Close = headerOf(headers), true
	response, err := http.DefaultClient.Do(request)
	testkit.Must(r.tb, err)
	text, err := io.ReadAll(response.Body)
	testkit.Must(r.tb, err)
	testkit.Must(r.tb, response.Body.Close())
	got := answer{status: response.StatusCode, header: response.Header, body: string(text)}
	if response.StatusCode == http.StatusOK {
		_ = json.Unmarshal(text, &got.Result) // Not every body is JSON.
	} else {
		_ = json.Unmarshal(text, &got)
	}
	return got
}

func (r *rig) post(operation, body string, headers ...string) answer {
	r.tb.Helper()
	return r.send(http.MethodPost, "/v1/"+operation, body, headers...)
}

func (r *rig) guestHeader() []string {
	r.tb.Helper()
	token, _ := r.post("guest", "").Result["access_token"].(string)
	return []string{"Authorization", "Bearer " + token}
}

func (r *rig) dial(path string, headers ...string) *websocket.Conn {
	r.tb.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(r.url, "http")+path, headerOf(headers))
	testkit.Must(r.tb, err)
	testkit.Must(r.tb, response.Body.Close())
	testkit.Must(r.tb, conn.SetReadDeadline(time.Now().Add(testkit.Patience)))
	r.tb.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (r *rig) ask(conn *websocket.Conn, text string) answer {
	r.tb.Helper()
	testkit.Must(r.tb, conn.WriteMessage(websocket.TextMessage, []byte(text)))
	return r.read(conn)
}

func (r *rig) read(conn *websocket.Conn) (got answer) {
	r.tb.Helper()
	testkit.Must(r.tb, conn.ReadJSON(&got))
	return got
}

func headerOf(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		header.Add(pairs[i], pairs[i+1])
	}
	return header
}

// want checks a failure's code and a part of its message. An empty code means success.
func want(tb testing.TB, got fault.Error, code, part string) {
	tb.Helper()
	if got.Code != code || !strings.Contains(got.Message, part) {
		tb.Errorf("got %q (%s), want %q with %q", got.Code, got.Message, code, part)
	}
}
