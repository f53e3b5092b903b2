package matchmaking_test

import (
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/matchmaking"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/ratings"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/store/searches"
	"github.com/tickhall/tickhall/internal/testkit"
)

// fixture is a matchmaker on a real database, with one game server and a clock that the test steps.
type fixture struct {
	testing.TB
	db       *database.DB
	places   *directory.Directory
	accounts *account.Store
	maker    *matchmaking.Matchmaker
	server   service.HeartbeatRequest
	micros   atomic.Int64
}

func onEachDatabase(t *testing.T, teamSize int, test func(f *fixture)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) { test(newFixture(t, db, teamSize)) })
}

func newFixture(tb testing.TB, db *database.DB, teamSize int) *fixture {
	f := &fixture{TB: tb, db: db}
	f.micros.Store(time.Now().UnixMicro())
	var err error
	f.places, err = directory.New(db, directory.Config{Now: f.now})
	f.ok(err)
	f.accounts = account.NewStore(db, account.Config{Now: f.now, AccessLife: 24 * time.Hour, Play: belongings.Play()})
	f.maker = f.authserver()
	rules := level.DefaultMatchRules("arena")
	rules.TeamSize = teamSize
	f.server.Process = service.Process{Server: "a", Incarnation: "first"}
	f.server.Levels = []service.Level{{Name: "arena", Capacity: 100, Dimensions: 2, Match: &rules}, {Name: "town", Capacity: 100, Dimensions: 2}}
	f.beat()
	return f
}

func (f *fixture) authserver() *matchmaking.Matchmaker {
	return matchmaking.New(f.db, f.places, slog.New(slog.DiscardHandler), f.now)
}

func (f *fixture) now() time.Time { return time.UnixMicro(f.micros.Add(1)) }

func (f *fixture) ok(err error) {
	f.Helper()
	testkit.Must(f, err)
}

func (f *fixture) refused(err error, want fault.Kind) {
	f.Helper()
	if !want.Is(err) {
		f.Fatalf("got %v, want %s", err, want.Code)
	}
}

func equal[T comparable](f *fixture, what string, got, want T) {
	f.Helper()
	if got != want {
		f.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (f *fixture) exec(query string, args ...any) {
	f.Helper()
	_, err := f.db.Exec(f.Context(), query, args...)
	f.ok(err)
}

func (f *fixture) count(from string) int {
	f.Helper()
	n, err := database.Column[int](f.db.QueryRow(f.Context(), `SELECT count(*) FROM `+from))
	f.ok(err)
	return n
}

func (f *fixture) beat() {
	f.Helper()
	f.server.Sequence++
	_, err := f.places.Heartbeat(f.Context(), f.server)
	f.ok(err)
}

// after moves the clock on, and then sweeps and makes a pass.
func (f *fixture) after(span time.Duration) {
	f.Helper()
	f.micros.Add(span.Microseconds())
	f.beat()
	_, err := searches.Sweep(f.Context(), f.db, f.now())
	f.ok(err)
	f.ok(f.maker.Pass(f.Context()))
}

type player struct {
	f     *fixture
	id    int64
	token string
}

// player returns a guest who is online. Its character has the account's id.
func (f *fixture) player() player {
	f.Helper()
	session, err := f.accounts.Guest(f.Context(), service.AccountCall[service.GuestArgs]{})
	f.ok(err)
	p := player{f, session.Account.ID, session.AccessToken}
	p.comeOnline()
	return p
}

func (p player) comeOnline() {
	p.f.exec(`INSERT INTO presence_online (account_id, character_id, room_id) VALUES ($1, $1, '')`, p.id)
}

func (p player) goOffline() { p.f.exec(`DELETE FROM presence_online WHERE account_id = $1`, p.id) }

func (p player) rated(value float64) player {
	p.f.ok(p.f.db.Tx(p.f.Context(), func(tx *database.Tx) error {
		return ratings.Fold(p.f.Context(), tx, []service.RatingChange{{Character: p.id, Name: "arena", Value: value, Set: true}})
	}))
	return p
}

func (p player) leads(others ...player) player {
	p.f.exec(`INSERT INTO parties (id, code) VALUES ($1, $2)`, p.id, rand.Text())
	for _, member := range append(others, p) {
		p.f.exec(`INSERT INTO party_members (account_id, party_id, leader, joined_at) VALUES ($1, $2, $3, 0)`, member.id, p.id, member == p)
	}
	return p
}

func call[T any](p player, args T) service.AccountCall[T] {
	return service.AccountCall[T]{Token: p.token, Args: args}
}

func (p player) try(args service.FindMatchArgs) (service.Search, error) {
	if args.ID == "" {
		args.ID = rand.Text()
	}
	return p.f.maker.Find(p.f.Context(), call(p, args), true)
}

func (p player) findWith(version, properties string) player {
	p.f.Helper()
	_, err := p.try(service.FindMatchArgs{Level: "arena", GameVersion: version, Properties: json.RawMessage(properties)})
	p.f.ok(err)
	return p
}

func (p player) find() player {
	p.f.Helper()
	return p.findWith("", "")
}

func (p player) search() service.Search {
	p.f.Helper()
	search, err := p.f.maker.Search(p.f.Context(), call(p, service.Empty{}))
	p.f.ok(err)
	return search
}

func (p player) ticket(room string) (service.Ticket, error) {
	return p.f.places.Join(p.f.Context(), service.JoinRequest{Token: p.token, Room: room})
}

func (f *fixture) redeem(ticket service.Ticket) (*service.Admission, error) {
	reply, err := f.places.Redeem(f.Context(), service.RedeemRequest{Process: f.server.Process, Ticket: ticket.Ticket, Claim: ticket.Ticket})
	return reply.Admission, err
}

// enter takes the seat that the player's search found.
func (p player) enter() *service.Admission {
	p.f.Helper()
	ticket, err := p.ticket(p.search().Room)
	p.f.ok(err)
	admission, err := p.f.redeem(ticket)
	p.f.ok(err)
	return admission
}

func (p player) leave(stay *service.Admission) {
	p.f.Helper()
	batch := service.Batch{Ledger: rand.Text(), Entries: []service.Entry{{Account: p.id, Epoch: stay.Epoch, Sequence: 1, Release: true}}}
	p.f.ok(saves.Write(p.f.Context(), p.f.db, batch, p.f.now()))
}
