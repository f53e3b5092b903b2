package gateway_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/testkit"
)

// few lasts so long that no use comes back during a test.
func few(count int) gateway.Rate { return gateway.Rate{Count: count, Per: 240 * time.Hour} }

func TestAClassroomCanSignUpAndConnect(t *testing.T) {
	r := newRig(t, gateway.Config{})
	for pupil := range 40 {
		conn := r.dial("/?protocol=1")
		want(t, r.ask(conn, `{"id":1,"op":"register","args":{"username":"x","password":"short"}}`).Goodbye, "", "")
		if got := r.ask(conn, `{"id":2,"op":"guest"}`); got.Result == nil {
			t.Fatalf("pupil %d got %+v", pupil, got)
		}
	}
	want(t, r.post("register", ada).Error, "", "")
}

func TestNewAccountsAreLimitedAndSayWhenToRetry(t *testing.T) {
	r := newRig(t, gateway.Config{Limits: gateway.Limits{NewAccounts: few(2)}})
	secret := r.post("guest", "").Result["guest_secret"]
	want(t, r.post("register", `{"username":"Bob","password":"short"}`).Error, "bad_password", "")
	want(t, r.post("register", ada).Error, "", "")
	for _, got := range []answer{r.post("guest", ""), r.post("register", ada)} {
		want(t, got.Error, "rate_limited", "too many new accounts")
		if hours := got.Error.RetryAfter / 3600; got.status != http.StatusTooManyRequests || hours < 119 || hours > 121 || got.header.Get("Retry-After") == "" {
			t.Errorf("got %+v, want to retry in 120 h", got)
		}
	}
	want(t, r.post("guest", fmt.Sprintf(`{"secret":%q}`, secret)).Error, "", "")
	want(t, r.post("login", ada).Error, "", "")
}

func TestWrongRoomCodesAreLimitedAcrossAccountsAndInParallel(t *testing.T) {
	auth := newAuthserver(t)
	enlist(t, auth, "one", "http://127.0.0.1:1")
	r := newRig(t, gateway.Config{LocalAuthserver: auth, Limits: gateway.Limits{WrongCodes: few(3)}})
	code := r.post("join", `{"level":"lobby","private":true}`, r.guestHeader()...).Result["code"]
	for range 4 {
		want(t, r.post("join", fmt.Sprintf(`{"code":%q}`, code), r.guestHeader()...).Error, "", "")
	}
	var checked atomic.Int32
	var guessers sync.WaitGroup
	for range 12 {
		header := r.guestHeader()
		guessers.Go(func() {
			if got := r.post("join", `{"code":"NOSUCH"}`, header...); got.Error.Code != "rate_limited" {
				checked.Add(1)
			}
		})
	}
	if guessers.Wait(); checked.Load() != 3 {
		t.Errorf("%d guesses were checked, want 3", checked.Load())
	}
	want(t, r.post("join", `{"level":"lobby"}`, r.guestHeader()...).Error, "", "")
}

func TestWrongLoginsAndHostKeysAreLimited(t *testing.T) {
	r := newRig(t, gateway.Config{Limits: gateway.Limits{WrongLogins: few(1), WrongCodes: few(1)}})
	want(t, r.post("login", `{"username":"one","password":"x"}`).Error, "wrong_login", "")
	want(t, r.post("login", `{"username":"two","password":"x"}`).Error, "rate_limited", "wrong logins")
	want(t, r.post("host", `{"name":"a","key":"x"}`).Error, "wrong_key", "host key")
	want(t, r.post("host", `{"name":"a","key":"x"}`).Error, "rate_limited", "")
}

func TestAForwardedAddressCountsOnlyFromATrustedProxy(t *testing.T) {
	limits := gateway.Limits{NewAccounts: few(1)}
	trusting := newRig(t, gateway.Config{Limits: limits, TrustedProxies: []string{"127.0.0.1", "10.0.0.0/8"}})
	for _, c := range []struct{ forwarded, code string }{
		{"192.0.2.1", ""},
		{"192.0.2.2", ""},
		{"192.0.2.3, 192.0.2.1", "rate_limited"},
		{"192.0.2.1:4000, 10.1.2.3", "rate_limited"},
		{"::ffff:192.0.2.2", "rate_limited"},
		{"2001:db8:0:1::1", ""},
		{"2001:db8:0:1:ffff::2", "rate_limited"},
		{"2001:db8:0:2::1", ""},
		{"nonsense", ""},
		{"192.0.2.4, more nonsense", "rate_limited"},
	} {
		if got := trusting.post("guest", "", "X-Forwarded-For", c.forwarded); got.Error.Code != c.code {
			t.Errorf("%s got %q, want %q", c.forwarded, got.Error.Code, c.code)
		}
	}
	wary := newRig(t, gateway.Config{Limits: limits})
	want(t, wary.post("guest", "", "X-Forwarded-For", "192.0.2.1").Error, "", "")
	want(t, wary.post("guest", "", "X-Forwarded-For", "192.0.2.2").Error, "rate_limited", "")
	if strings.Count(wary.logged(), "--trusted-proxies") != 1 {
		t.Errorf("want one warning in the log:\n%s", wary.logged())
	}
}

func TestSocketsAreCountedWhileOpen(t *testing.T) {
	r := newRig(t, gateway.Config{Limits: gateway.Limits{Sockets: 1}})
	first := r.dial("/?protocol=1")
	want(t, r.read(r.dial("/?protocol=1")).Goodbye, "rate_limited", "1 sockets open")
	testkit.Must(t, first.Close())
	testkit.Eventually(t, "the seat to be free", func() bool { return r.ask(r.dial("/?protocol=1"), `{"id":1}`).ID == 1 })
}

func TestAFloodIsClosedWithAReason(t *testing.T) {
	r := newRig(t, gateway.Config{Limits: gateway.Limits{Requests: few(5)}})
	conn := r.dial("/?protocol=1")
	for range 200 {
		if got := r.ask(conn, `{"id":1,"op":"account"}`); got.Goodbye.Code != "" {
			want(t, got.Goodbye, "rate_limited", "in a row")
			return
		}
	}
	t.Error("the socket is still open")
}

func TestLimitsCanBeLifted(t *testing.T) {
	r := newRig(t, gateway.Config{Limits: gateway.Limits{NoRateLimits: true, Requests: few(1), NewAccounts: few(1), Sockets: 1}})
	for range 3 {
		if got := r.ask(r.dial("/?protocol=1"), `{"id":1,"op":"guest"}`); got.Result == nil {
			t.Errorf("got %+v", got)
		}
	}
}

func TestManyClientsBehindOneAddressAreWarnedOf(t *testing.T) {
	// Fly.io's proxy is trusted, and adds the app's own address after the client's.
	for trusted, warns := range map[string]bool{"192.0.2.99": true, "203.0.113.1": false} {
		r := newRig(t, gateway.Config{TrustedProxies: []string{"127.0.0.1", trusted}})
		for _, clients := range []int{1, 5} {
			for i := range 10 {
				r.post("rooms", "", "X-Forwarded-For", fmt.Sprintf("198.51.100.%d, 203.0.113.1", i%clients))
			}
			if got := strings.Contains(r.logged(), `--trusted-proxies","address":"203.0.113.1"`); got != (warns && clients > 1) {
				t.Errorf("trusting %s, with %d clients, the log is:\n%s", trusted, clients, r.logged())
			}
		}
	}
}

func TestAWrongHostKeyIsToldWhereTheRightOneIs(t *testing.T) {
	want(t, newRig(t, gateway.Config{}).post("host", `{"name":"a","key":"x"}`).Error, "wrong_key", "started with none, the one that it made, in the file host-key")
}
