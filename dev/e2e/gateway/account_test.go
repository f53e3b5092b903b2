package gateway_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAnAccountsWholeLifeFromGodot(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	p := startPuppet(t, s.URL, testkit.Godot{})
	p.expect("not_logged_in", "client.resume")
	guest := p.do("client.login_as_guest")
	p.do("client.logout")
	if again := p.do("client.login_as_guest"); !guest.Guest || again.ID != guest.ID {
		t.Errorf("the guest %+v came back as %+v", guest, again)
	}
	if named := p.do("account.upgrade_guest", "Zoë", "first password"); named.ID != guest.ID || named.Guest || named.Name != "Zoë" {
		t.Errorf("the guest %+v became %+v", guest, named)
	}
	p.expect("name_taken", "client.register", "ZOË", "other password")
	p.expect("wrong_login", "account.change_password", "wrong password", "second password")
	p.do("account.change_password", "first password", "second password")
	p.expect("mail_disabled", "account.request_reset", "zoe@example.com")
	p.do("account._request", "join", map[string]any{"level": "lobby", "capacity": 4})
	holds(t, p.do("account.export_data").Value, "name:Zoë")
	if p.do("client.logout", true).LoggedIn {
		t.Error("still logged in after a logout everywhere")
	}
	if p.expect("cancelled", "puppet.login_then_logout_at_once", "zoë", "second password").LoggedIn {
		t.Error("a late reply undid the logout")
	}
	p.do("client.login", "zoë", "second password")
	p.do("account.delete_account", "second password")
	p.expect("not_logged_in", "client.resume")
	p.expect("wrong_login", "client.login", "zoë", "second password")
	if log := s.Log(); strings.Contains(log, "first password") || strings.Contains(log, "second password") {
		t.Errorf("the log holds a password:\n%s", log)
	}
}

func TestTwoWindowsAreTwoPlayersAndEachResumes(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	machine := testkit.Godot{UserDir: t.TempDir()}
	first, second := startPuppet(t, s.URL, machine), startPuppet(t, s.URL, machine)
	ada := first.do("client.register", "Ada", stack.Password)
	second.expect("not_logged_in", "client.resume")
	guest := second.do("client.login_as_guest")
	first.Kill()
	second.Kill()

	first, second = startPuppet(t, s.URL, machine), startPuppet(t, s.URL, machine)
	s.Gateway.Stop()
	first.expect("unreachable", "client.resume")
	s.Gateway.Start()
	if a, b := first.do("client.resume"), second.do("client.resume"); a.ID != ada.ID || b.ID != guest.ID || a.ID == b.ID {
		t.Errorf("%+v and %+v resumed as %+v and %+v", ada, guest, a, b)
	}
	s.Gateway.Restart()
	first.do("account._request", "account")

	s.Command("accounts", "ban", "Ada", "--reason", "cheating")
	if got := first.call("account._request", "account"); got.Code == "" || got.LoggedIn {
		t.Errorf("after a ban: %+v", got)
	}
	first.Await("logged_out", nil)
}

func TestALostReplyDoesNotLogThePlayerOut(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	target, err := url.Parse(s.HTTP)
	testkit.Must(t, err)
	var lose atomic.Bool
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !lose.Swap(false) {
			httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
			return
		}
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		defer func() { _ = conn.Close() }()
		var request struct {
			Op   string
			Args json.RawMessage
		}
		if err := conn.ReadJSON(&request); err != nil || s.Call(request.Op, "", request.Args, nil) != nil {
			t.Errorf("the rotation did not happen: %+v, %v", request, err)
		}
	}))
	t.Cleanup(proxy.Close)
	address, machine := "ws://"+proxy.Listener.Addr().String(), testkit.Godot{UserDir: t.TempDir()}
	before := startPuppet(t, address, machine)
	guest := before.do("client.login_as_guest")
	before.Kill()
	lose.Store(true)
	after := startPuppet(t, address, machine)
	after.expect("connection_lost", "client.resume")
	if got := after.do("client.resume"); got.ID != guest.ID {
		t.Errorf("%+v resumed as %+v", guest, got)
	}
}

func TestAnExpiredTokenIsRenewedOnceForRequestsSideBySide(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	p := startPuppet(t, s.URL, testkit.Godot{})
	p.do("client.login_as_guest")
	p.do("account.set", "_access_token", "one that the server no longer knows")
	if codes := p.do("puppet.at_once", "account", 6).Value; !cmp.Equal(codes, []any{"", "", "", "", "", ""}) {
		t.Errorf("the requests gave %q", codes)
	}
	if refreshes := strings.Count(s.Log(), `"operation":"refresh"`); refreshes != 1 {
		t.Errorf("%d refreshes, want 1", refreshes)
	}
}

func TestOthersAtItsAddressCannotKeepAKnownDeviceOut(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{RateLimits: true, Flags: []string{"--limit-wrong-logins", "1/24h"}})
	s.Register("Bob")
	p := startPuppet(t, s.URL, testkit.Godot{})
	p.do("client.register", "Ada", stack.Password)
	p.do("client.logout")
	p.expect("wrong_login", "client.login", "Bob", "a guess")
	// The device is Ada's, so it buys no guesses at Bob's password.
	if got := p.expect("rate_limited", "client.login", "Bob", stack.Password); got.RetryAfter < 80000 {
		t.Errorf("got %+v, want to retry in a day", got)
	}
	p.do("client.login", "Ada", stack.Password)
}

func TestALateReplyDoesNotUndoALogout(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	p := startPuppet(t, s.URL, testkit.Godot{})
	p.do("client.login_as_guest")
	if p.expect("cancelled", "puppet.overtaken", "upgrade_guest", []string{"Ada", stack.Password}).LoggedIn {
		t.Error("a late upgrade undid the logout")
	}
	p.do("client.login", "Ada", stack.Password)
	if p.expect("cancelled", "puppet.overtaken", "change_password", []string{stack.Password, "second password"}).LoggedIn {
		t.Error("a late change of password undid the logout")
	}
}

func TestRefusalsReachGodotWithTheirCause(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{RateLimits: true, Flags: []string{"--limit-new-accounts", "1/24h"}})
	s.Guest()
	p := startPuppet(t, s.URL, testkit.Godot{AllowErrors: testkit.RefusedHandshake()})
	if got := p.expect("rate_limited", "client.login_as_guest"); got.RetryAfter < 80000 {
		t.Errorf("got %+v, want to retry in a day", got)
	}
	p.do("client.set", "url", s.URL+"/ws")
	holds(t, p.expect("not_found", "client.login_as_guest").Message, "ends with the port")
	p.do("client.set", "url", "ws"+strings.TrimPrefix(s.Gateway.AdminURL, "http"))
	holds(t, p.expect("not_tickhall", "client.login_as_guest").Message, "Check the port")
}
