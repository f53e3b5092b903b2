package gateway_test

import (
	"errors"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestABadFrameEndsOnlyItsSocket(t *testing.T) {
	r := newRig(t, gateway.Config{})
	bystander := r.dial("/?protocol=1")
	for _, c := range []struct{ frame, code, part string }{
		{`{"id":1,"op":`, "bad_frame", "cut short"},
		{``, "bad_frame", "cut short"},
		{`{"op":"guest"}`, "bad_frame", `no "id"`},
		{`{"id":"x"}`, "bad_frame", `"id" must be a whole number`},
		{strings.Repeat("[", 20000), "bad_frame", "malformed"},
		{strings.Repeat("x", 1<<20), "too_large", "65536 bytes"},
	} {
		want(t, r.ask(r.dial("/?protocol=1"), c.frame).Goodbye, c.code, c.part)
	}
	binary := r.dial("/?protocol=1")
	testkit.Must(t, binary.WriteMessage(websocket.BinaryMessage, []byte{1, 2}))
	want(t, r.read(binary).Goodbye, "bad_frame", "JSON text")
	if got := r.ask(bystander, `{"id":1,"op":"guest"}`); got.Result == nil {
		t.Errorf("the bystander got %+v", got)
	}
}

func TestOtherProtocolsAreRefusedAfterTheUpgrade(t *testing.T) {
	r := newRig(t, gateway.Config{})
	want(t, r.read(r.dial("/?protocol=2")).Goodbye, "unsupported_protocol", "upgrade the server")
	want(t, r.read(r.dial("/?protocol=0")).Goodbye, "unsupported_protocol", "tickhall addon install")
	want(t, r.read(r.dial("/")).Goodbye, "unsupported_protocol", "add ?protocol=1")
	want(t, r.read(r.dial("/ws?protocol=1")).Goodbye, "not_found", "ends with the port")
}

func TestASilentSocketGetsAGoodbyeAndThenItsCodeInTheClose(t *testing.T) {
	t.Parallel()
	r := newRig(t, gateway.Config{Limits: gateway.Limits{IdleSocketTimeout: time.Millisecond}})
	conn := r.dial("/?protocol=1")
	want(t, r.read(conn).Goodbye, "idle", "1ms")
	_, _, err := conn.ReadMessage()
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Code != 4000 || closed.Text != "idle" {
		t.Errorf("the socket ended with %v", err)
	}
}

func TestASlowRequestHoldsUpNeitherOthersNorItsAnswerAtShutdown(t *testing.T) {
	auth := newAuthserver(t)
	held, release := make(chan struct{}), make(chan struct{})
	r := newRig(t, gateway.Config{LocalAuthserver: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if path.Base(request.URL.Path) == "guest" {
			close(held)
			<-release
		}
		auth.ServeHTTP(w, request)
	})})
	conn := r.dial("/?protocol=1")
	testkit.Must(t, conn.WriteMessage(websocket.TextMessage, []byte(`{"id":1,"op":"guest"}`)))
	<-held
	if got := r.ask(conn, `{"id":2,"op":"account"}`); got.ID != 2 {
		t.Errorf("the second request got %+v", got)
	}
	go r.door.Close()
	testkit.Eventually(t, "/readyz to fail", func() bool { return r.send(http.MethodGet, "/readyz", "").Error.Code == "shutting_down" })
	want(t, r.read(r.dial("/?protocol=1")).Goodbye, "shutting_down", "")
	close(release)
	if got := r.read(conn); got.ID != 1 || got.Result == nil {
		t.Errorf("the request that had begun got %+v", got)
	}
	want(t, r.read(conn).Goodbye, "shutting_down", "")
}

func TestOrigins(t *testing.T) {
	r := newRig(t, gateway.Config{AllowedOrigins: []string{"https://Game.example:443/", "https://*.itch.example"}})
	for _, origin := range []string{"", "https://game.example", "https://html.itch.example"} {
		want(t, r.ask(r.dial("/?protocol=1", "Origin", origin), `{"id":1,"op":"guest"}`).Goodbye, "", "")
		if got := r.post("guest", "", "Origin", origin); got.status != http.StatusOK || got.header.Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("%s: %+v", origin, got)
		}
	}
	for _, origin := range []string{"http://game.example", "https://game.example.other", "https://notitch.example", "null"} {
		want(t, r.read(r.dial("/?protocol=1", "Origin", origin)).Goodbye, "origin_refused", origin)
		want(t, r.post("guest", "", "Origin", origin).Error, "origin_refused", "--allowed-origins")
		want(t, r.send(http.MethodGet, "/play/a/levels/b", "", "Origin", origin).Error, "origin_refused", "")
		want(t, playGoodbye(t, r.dial("/play/a?protocol=1", "Origin", origin)), "origin_refused", "")
		if !strings.Contains(r.logged(), `"origin":"`+origin+`"`) {
			t.Errorf("the log does not name %s", origin)
		}
	}
	for _, probed := range []string{"/", "/play/a/", "/wrong/"} {
		if got := r.send(http.MethodGet, probed, "", "Origin", "https://game.example"); got.header.Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("a page may not read %s: %+v", probed, got)
		}
	}
	if got := r.send(http.MethodOptions, "/v1/join", ""); !strings.Contains(got.header.Get("Access-Control-Allow-Headers"), "Authorization") {
		t.Errorf("the preflight: %+v", got)
	}
}
