package gateway_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestPostAndSocketShareAccounts(t *testing.T) {
	auth := newAuthserver(t)
	enlist(t, auth, "one", "http://127.0.0.1:1")
	r := newRig(t, gateway.Config{LocalAuthserver: auth})
	registered := r.post("register", ada)
	if registered.status != http.StatusOK || registered.header.Get("Cache-Control") != "no-store" {
		t.Fatalf("register: %+v", registered)
	}
	conn := r.dial("/?protocol=1")
	session := r.ask(conn, `{"id":7,"op":"login","args":`+ada+`}`)
	if session.ID != 7 || session.Result["access_token"] == nil {
		t.Fatalf("login: %+v", session)
	}
	token := fmt.Sprint(session.Result["access_token"])
	if got := r.post("account", "", "Authorization", "bearer "+token); got.Result["name"] != "Ada" {
		t.Errorf("the socket's token over POST: %+v", got)
	}
	seat := r.ask(conn, `{"id":0,"op":"join","token":"`+token+`","args":{"level":"lobby"}}`)
	if seat.Result["url"] != "/play/one" {
		t.Fatalf("join: %+v", seat)
	}
	if got := r.post("login", `{"username":"Ada","password":"wrong horse"}`); got.status != http.StatusUnauthorized || got.Error.Code != "wrong_login" {
		t.Errorf("a wrong login: %+v", got)
	}
	want(t, r.post("join", `{"level":"lobby","token":"`+token+`"}`).Error, "not_logged_in", "")

	log := r.logged()
	for _, secret := range []any{"horse", token, session.Result["refresh_token"], seat.Result["ticket"]} {
		if !strings.Contains(log, `"join"`) || strings.Contains(log, fmt.Sprint(secret)) {
			t.Errorf("the log lacks the join, or holds %v:\n%s", secret, log)
		}
	}
}

func TestBadArgumentsAreNamedOnBothDoors(t *testing.T) {
	r := newRig(t, gateway.Config{})
	conn := r.dial("/?protocol=1")
	for _, c := range []struct{ operation, arguments, code, part string }{
		{"login", `{}`, "bad_request", `"username" is missing`},
		{"login", `null`, "bad_request", `"username" is missing`},
		{"login", `[]`, "bad_request", "not an object"},
		{"login", `{"username":"a","password":12345678}`, "bad_request", `"password" must be text`},
		{"login", `{"username":"a","password":"` + strings.Repeat("x", 1025) + `"}`, "bad_request", "at most 1024 characters"},
		{"join", `{"privte":true}`, "bad_request", `no field "privte"`},
		{"join", `{"capacity":-1}`, "bad_request", `"capacity" must be at least 0`},
		{"join", `{"capacity":2.5}`, "bad_request", `"capacity" must be a whole number`},
		{"jion", `{}`, "unknown_operation", "join"},
	} {
		want(t, r.post(c.operation, c.arguments).Error, c.code, c.part)
		want(t, r.ask(conn, fmt.Sprintf(`{"id":1,"op":%q,"args":%s}`, c.operation, c.arguments)).Error, c.code, c.part)
	}
}

func TestMalformedPosts(t *testing.T) {
	r := newRig(t, gateway.Config{})
	want(t, r.post("login", `{"username":"a"`).Error, "bad_request", "cut short")
	want(t, r.post("login", `username=a&password=b`).Error, "bad_request", "malformed at byte 1")
	want(t, r.post("login", ada+ada).Error, "bad_request", "text follows")
	want(t, r.post("login", "{\"username\":\"a\",\"password\":\"\xff\"}").Error, "bad_request", "UTF-8")
	want(t, r.post("login", strings.Repeat(" ", 65537)).Error, "too_large", "65536 bytes")
	want(t, r.send(http.MethodGet, "/v1/login", "").Error, "wrong_method", "POST")
	if got := r.post("guest", "\uFEFF{\r\n}\r\n"); got.status != http.StatusOK {
		t.Errorf("a body as Windows saves it: %+v", got)
	}
}

func TestOnlyPublicRoutesAreServed(t *testing.T) {
	r := newRig(t, gateway.Config{})
	for _, path := range []string{"/service/write_saves", "/service/login", "/metrics", "/debug/pprof/"} {
		want(t, r.send(http.MethodPost, path, "{}", "Authorization", "Bearer "+gameKey).Error, "not_found", "")
		want(t, r.send(http.MethodGet, path, "").Error, "not_found", "")
	}
	want(t, r.post("find_server", "{}").Error, "unknown_operation", "")
}

func TestTheProtocolPageListsEveryOperation(t *testing.T) {
	_, list, _ := strings.Cut(newRig(t, gateway.Config{}).post("none", "").Error.Message, "the server has ")
	page, err := os.ReadFile(testkit.Root("docs", "reference", "protocol-gateway.md"))
	testkit.Must(t, err)
	_, section, _ := strings.Cut(string(page), "## Operations")
	section, _, _ = strings.Cut(section, "\n#")
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)`").FindAllStringSubmatch(section, -1) {
		listed = append(listed, row[1])
	}
	if slices.Sort(listed); strings.Join(listed, ", ") != list {
		t.Errorf("the page lists %v, and the gateway has %s", listed, list)
	}
}

func TestBadConfigIsNamed(t *testing.T) {
	url := []string{"http://127.0.0.1:1"}
	for part, config := range map[string]gateway.Config{
		"no authserver":       {Key: gatewayKey},
		"too short":           {Authservers: url},
		"http://authserver":   {Authservers: []string{"authserver:1911"}, Key: gatewayKey},
		"10.0.0.0/8":          {Authservers: url, Key: gatewayKey, TrustedProxies: []string{"nginx"}},
		"a scheme and a host": {Authservers: url, Key: gatewayKey, AllowedOrigins: []string{"example.com"}},
		"above zero":          {Authservers: url, Key: gatewayKey, Limits: gateway.Limits{Sockets: -1}},
	} {
		if _, err := gateway.New(config); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}
