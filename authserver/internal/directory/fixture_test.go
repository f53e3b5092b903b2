package directory_test

import (
	"crypto/rand"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// fixture is a directory on a real database, with a clock that the test steps.
type fixture struct {
	testing.TB
	db       *database.DB
	places   *directory.Directory
	accounts *account.Store
	micros   atomic.Int64
}

func onEachDatabase(t *testing.T, config directory.Config, test func(f *fixture)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) { test(newFixture(t, db, config)) })
}

func newFixture(tb testing.TB, db *database.DB, config directory.Config) *fixture {
	f := &fixture{TB: tb, db: db}
	f.micros.Store(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro())
	f.places = f.authserver(config)
	f.accounts = account.NewStore(db, account.Config{
		Now: f.now, AccessLife: 24 * time.Hour, Play: belongings.Play(),
	})
	return f
}

// authserver returns one more directory over the same database.
func (f *fixture) authserver(config directory.Config) *directory.Directory {
	config.Now = f.now
	places, err := directory.New(f.db, config)
	f.ok(err)
	return places
}

func (f *fixture) now() time.Time { return time.UnixMicro(f.micros.Load()) }

// pass moves the clock on, while the given servers beat every 2 s.
func (f *fixture) pass(span time.Duration, beating ...*server) {
	for span > 0 {
		step := span
		if len(beating) > 0 {
			step = min(span, 2*time.Second)
		}
		f.micros.Add(step.Microseconds())
		span -= step
		for _, s := range beating {
			s.beat()
		}
	}
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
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
		f.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func (f *fixture) count(from string) int {
	f.Helper()
	n, err := database.Column[int](f.db.QueryRow(f.Context(), `SELECT count(*) FROM `+from))
	f.ok(err)
	return n
}

type player struct {
	f     *fixture
	id    int64
	token string
}

func (f *fixture) player() player {
	f.Helper()
	session, err := f.accounts.Guest(f.Context(), service.AccountCall[service.GuestArgs]{})
	f.ok(err)
	return player{f, session.Account.ID, session.AccessToken}
}

func (p player) try(request service.JoinRequest) (service.Ticket, error) {
	request.Token = p.token
	return p.f.places.Join(p.f.Context(), request)
}

func (p player) ask(request service.JoinRequest) service.Ticket {
	p.f.Helper()
	ticket, err := p.try(request)
	p.f.ok(err)
	return ticket
}

func (p player) join(level string) service.Ticket {
	p.f.Helper()
	return p.ask(service.JoinRequest{Level: level})
}

func (p player) isRefused(request service.JoinRequest, want fault.Kind) {
	p.f.Helper()
	_, err := p.try(request)
	p.f.refused(err, want)
}

func (p player) list(request service.ListRoomsRequest) []service.ListedRoom {
	p.f.Helper()
	request.Token = p.token
	list, err := p.f.places.ListRooms(p.f.Context(), request)
	p.f.ok(err)
	return list.Rooms
}

// server makes the calls of a game server.
type server struct {
	f *fixture
	service.HeartbeatRequest
}

const levelCapacity = 4

func (f *fixture) server(id string, levels ...string) *server {
	f.Helper()
	s := &server{f, service.HeartbeatRequest{
		Process: service.Process{Server: id, Incarnation: rand.Text()}, Started: f.micros.Add(1), Address: "http://" + id + ".invalid:1909",
	}}
	for _, level := range levels {
		s.Levels = append(s.Levels, service.Level{Name: level, Capacity: levelCapacity, Dimensions: 2})
	}
	s.beat()
	return s
}

func (s *server) beat() service.HeartbeatReply {
	s.f.Helper()
	s.Sequence++
	reply, err := s.f.places.Heartbeat(s.f.Context(), s.HeartbeatRequest)
	s.f.ok(err)
	return reply
}

func (s *server) runs(rooms ...service.RoomStatus) {
	s.f.Helper()
	s.Rooms = rooms
	s.beat()
}

func (s *server) redeem(ticket service.Ticket, claim string) (service.RedeemReply, error) {
	return s.f.places.Redeem(s.f.Context(), service.RedeemRequest{Process: s.Process, Ticket: ticket.Ticket, Claim: claim})
}

// seat is an admission and the lease that came with it.
type seat struct {
	*service.Admission
	lease service.Lease
}

// admit redeems a ticket under a claim made from it, so it can follow mustWait.
func (s *server) admit(ticket service.Ticket) seat {
	s.f.Helper()
	claim := "claim of " + ticket.Ticket
	reply, err := s.redeem(ticket, claim)
	s.f.ok(err)
	if reply.Admission == nil {
		s.f.Fatalf("the ticket must wait: %v", reply.Waiting)
	}
	return seat{reply.Admission, service.Lease{Account: reply.Admission.Player.ID, Epoch: reply.Admission.Epoch, Claim: claim}}
}

func (s *server) mustWait(ticket service.Ticket) {
	s.f.Helper()
	reply, err := s.redeem(ticket, "claim of "+ticket.Ticket)
	s.f.ok(err)
	if reply.Waiting == nil {
		s.f.Fatal("the ticket was admitted, and should have had to wait")
	}
}

func (s *server) refuses(ticket service.Ticket, want fault.Kind) {
	s.f.Helper()
	_, err := s.redeem(ticket, "claim of "+ticket.Ticket)
	s.f.refused(err, want)
}

// orders asks an authserver that has had no part in giving them.
func (s *server) orders() service.Orders {
	s.f.Helper()
	orders, err := s.f.authserver(directory.Config{}).AwaitOrders(s.f.Context(), service.OrdersRequest{Process: s.Process})
	s.f.ok(err)
	return orders
}

func (s *server) mustEvict(who seat, why fault.Kind) {
	s.f.Helper()
	evictions := s.orders().Evictions
	if len(evictions) != 1 || evictions[0].Lease != who.lease || evictions[0].Why.Code != why.Code {
		s.f.Fatalf("the evictions are %+v, want %+v for %s", evictions, who.lease, why.Code)
	}
}

func (s seat) saves(sequence int64, data string) service.Entry {
	return service.Entry{Account: s.lease.Account, Epoch: s.lease.Epoch, Sequence: sequence, Save: &service.Save{Data: []byte(data), Level: s.Room.Level}}
}

func (s seat) leaves(sequence int64, data string) service.Entry {
	entry := s.saves(sequence, data)
	entry.Release = true
	return entry
}

func (f *fixture) write(ledger string, entries ...service.Entry) error {
	return saves.Write(f.Context(), f.db, service.Batch{Ledger: ledger, Entries: entries}, f.now())
}

func (p player) hasSave(want string) {
	p.f.Helper()
	stored, _, err := saves.Read(p.f.Context(), p.f.db, p.id)
	p.f.ok(err)
	equal(p.f, "the save", string(stored.Data), want)
}
