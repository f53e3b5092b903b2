package gateway_test

import (
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/testkit"
)

// replica is one of several listeners of an authserver.
type replica struct {
	next   http.Handler
	guests atomic.Int32
	// dying makes it drop each connection after it has read the request.
	dying atomic.Bool
}

func (r *replica) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if path.Base(request.URL.Path) == "guest" {
		r.guests.Add(1)
	}
	if r.dying.Load() {
		panic(http.ErrAbortHandler)
	}
	r.next.ServeHTTP(w, request)
}

func TestCallsTakeTurnsAndAvoidAnAuthserverThatIsDown(t *testing.T) {
	auth := newAuthserver(t)
	first, second := &replica{next: auth}, &replica{next: auth}
	gone := "http://" + testkit.ReserveAddress(t)
	r := newRig(t, gateway.Config{Authservers: []string{gone, listen(t, first).URL, listen(t, second).URL}})
	for range 9 {
		want(t, r.post("guest", "").Error, "", "")
	}
	if a, b := first.guests.Load(), second.guests.Load(); a < 3 || b < 3 || a+b != 9 {
		t.Errorf("the two got %d and %d of 9 calls", a, b)
	}
	if got := r.send(http.MethodGet, "/readyz", ""); got.status != http.StatusOK || strings.Count(r.logged(), "is down") != 1 {
		t.Errorf("/readyz gave %d, and the log is:\n%s", got.status, r.logged())
	}
}

func TestACallThatMayHaveRunIsNotRepeated(t *testing.T) {
	auth := newAuthserver(t)
	sick, well := &replica{next: auth}, &replica{next: auth}
	sick.dying.Store(true)
	r := newRig(t, gateway.Config{Authservers: []string{listen(t, sick).URL, listen(t, well).URL}, Limits: gateway.Limits{NoRateLimits: true}})
	failed := 0
	for range 6 {
		if r.post("guest", "").Error.Code == "unavailable" {
			failed++
		}
	}
	if failed != 1 || sick.guests.Load() != 1 || well.guests.Load() != 5 {
		t.Errorf("%d calls failed; the sick one got %d and the other %d", failed, sick.guests.Load(), well.guests.Load())
	}
	sick.dying.Store(false)
	testkit.Eventually(t, "it to be used again", func() bool {
		r.post("guest", "")
		return sick.guests.Load() > 1
	})
}

func TestWithNoAuthserverTheGatewayLivesAndSaysWhy(t *testing.T) {
	gone := "http://" + testkit.ReserveAddress(t)
	r := newRig(t, gateway.Config{Authservers: []string{gone}})
	got := r.post("login", ada)
	want(t, got.Error, "unavailable", "try again")
	if got.status != http.StatusServiceUnavailable || got.Error.RetryAfter == 0 || strings.Contains(got.body, "127.0.0.1") {
		t.Errorf("got %+v", got)
	}
	want(t, r.send(http.MethodGet, "/readyz", "").Error, "unavailable", "authserver")
	if status := r.send(http.MethodGet, "/healthz", "").status; status != http.StatusOK {
		t.Errorf("/healthz gave %d", status)
	}
}

func TestAGatewayWithTheWrongKeyIsNotReady(t *testing.T) {
	r := newRig(t, gateway.Config{Key: gameKey})
	want(t, r.send(http.MethodGet, "/readyz", "").Error, "unavailable", "gateway key is wrong")
}
