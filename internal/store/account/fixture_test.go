package account_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/saves"
)

const (
	secret = "correct horse"
	home   = "192.0.2.1"
)

// fixture is a Store with a clock that the test steps, and with cheap hashes.
type fixture struct {
	*account.Store
	t       *testing.T
	ctx     context.Context
	db      *database.DB
	elapsed atomic.Int64
	// ended maps an account's id to the code that last ended its play.
	ended sync.Map
}

func each(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) { test(t, newFixture(t, db, account.Config{})) })
}

func newFixture(t *testing.T, db *database.DB, config account.Config) *fixture {
	f := &fixture{t: t, ctx: t.Context(), db: db}
	config.Now, config.Hashing.MemoryKiB = f.now, 8
	config.Play = belongings.Play()
	config.Play.End = func(ctx context.Context, q database.Querier, id int64, why *fault.Error) error {
		f.ended.Store(id, why.Code)
		return saves.EndPlay(ctx, q, id, why)
	}
	store := account.NewStore(db, config)
	f.Store = store // A test may replace it.
	var running sync.WaitGroup
	running.Go(func() { store.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return f
}

func (f *fixture) now() time.Time {
	return time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(f.elapsed.Load()))
}

func (f *fixture) pass(span time.Duration) { f.elapsed.Add(int64(span)) }

func as[Args any](session service.Session, args Args) service.AccountCall[Args] {
	return service.AccountCall[Args]{Token: session.AccessToken, Address: home, Args: args}
}

func anonymous[Args any](args Args) service.AccountCall[Args] { return as(service.Session{}, args) }

func (f *fixture) register(name string) (service.Session, error) {
	return f.Register(f.ctx, anonymous(service.Credentials{Username: name, Password: secret}))
}

func (f *fixture) login(name, password string) (service.Session, error) {
	return f.loginFrom(home, service.LoginArgs{Username: name, Password: password})
}

func (f *fixture) loginFrom(address string, args service.LoginArgs) (service.Session, error) {
	return f.Login(f.ctx, service.AccountCall[service.LoginArgs]{Address: address, Args: args})
}

func (f *fixture) guest(guestSecret string) (service.Session, error) {
	return f.Guest(f.ctx, anonymous(service.GuestArgs{Secret: guestSecret}))
}

func (f *fixture) refresh(session service.Session) (service.Session, error) {
	return f.Refresh(f.ctx, anonymous(service.RefreshArgs{RefreshToken: session.RefreshToken}))
}

func (f *fixture) use(session service.Session) (account.Identity, error) {
	return account.Authenticate(f.ctx, f.db, session.AccessToken, f.now())
}

func (f *fixture) session(session service.Session, err error) service.Session {
	f.t.Helper()
	f.ok(session, err)
	return session
}

func (f *fixture) ok(_ any, err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// refused returns a check of a call's results, which returns the refusal.
func (f *fixture) refused(kind fault.Kind) func(any, error) fault.Error {
	return func(_ any, err error) fault.Error {
		f.t.Helper()
		if !kind.Is(err) {
			f.t.Fatalf("got %v, want %s", err, kind.Code)
		}
		return *fault.From(err)
	}
}

func (f *fixture) void(kind fault.Kind, sessions ...service.Session) {
	f.t.Helper()
	for _, session := range sessions {
		f.refused(kind)(f.use(session))
		f.refused(kind)(f.refresh(session))
	}
}

// playEnded checks the code that ended a player's play, which is empty if it goes on.
func (f *fixture) playEnded(session service.Session, want string) {
	f.t.Helper()
	code, _ := f.ended.LoadOrStore(session.Account.ID, "")
	equal(f.t, "the code that ended play", code, any(want))
}

func (f *fixture) count(table string) int {
	f.t.Helper()
	count, err := database.Column[int](f.db.QueryRow(f.ctx, "SELECT count(*) FROM "+table))
	f.ok(count, err)
	return count
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// atOnce makes n calls in parallel and counts their outcomes: "ok" or a code.
func atOnce(n int, call func(i int) error) map[string]int {
	errs := make([]error, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { errs[i] = call(i) })
	}
	running.Wait()
	outcomes := map[string]int{}
	for _, err := range errs {
		if err == nil {
			outcomes["ok"]++
		} else {
			outcomes[fault.From(err).Code]++
		}
	}
	return outcomes
}
