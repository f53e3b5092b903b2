// Package gametest runs a room with no sockets and a clock that the test steps.
//
//	room := gametest.New(t, shop)
//	ana := room.Join("ana")
//	receipt, err := gametest.Request[Receipt](ana, "buy", Order{Item: "sword"})
//	room.Wait(3 * time.Second)
//
// Clients decode the same bytes that a socket would carry, so a test sees what
// a player would. A panic in the game fails the test.
package gametest

import (
	"encoding/json"
	"log/slog"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// start is when every test's room opens: 2030-01-01, in microseconds.
const start = 1_893_456_000_000_000

// Room is a room under test. Between ticks, a test may call the embedded room
// as game code would.
type Room struct {
	*gameserver.Room

	t          testing.TB
	host       seat.GameRoom
	open       bool
	store      *store
	ledger     *ledger
	clients    []*Client
	mayCrash   bool
	lastJoined *gameserver.Player
	// teams has the team of each name that has a seat, and is nil unless the room was made [WithTeams].
	teams map[string]int
	rules level.MatchRules
}

// Option changes how [New] makes a room.
type Option func(*options)

type options struct {
	levelFile string
	settings  any
	trusted   bool
	key       string
	store     *store
	mayCrash  bool
	teams     [][]string
}

// WithLevel runs an exported level file in place of the built-in lobby.
func WithLevel(path string) Option { return func(o *options) { o.levelFile = path } }

// WithSettings gives the room the settings that its maker would pass to join().
func WithSettings(settings any) Option { return func(o *options) { o.settings = settings } }

// WithSavesOf shares accounts, saves, records and deliveries with an earlier room, as one database does.
func WithSavesOf(earlier *Room) Option { return func(o *options) { o.store = earlier.store } }

// AllowCrash lets a panic in the game end the room without failing the test.
func AllowCrash() Option { return func(o *options) { o.mayCrash = true } }

// New opens a room and runs the game function on it. The level is the built-in lobby,
// the limits are a server's defaults, and the clock starts at 2030-01-01 00:00 UTC.
// The room logs to the test. Use it, and its clients, from the test's goroutine alone.
func New(t testing.TB, game func(*gameserver.Room), opts ...Option) *Room {
	t.Helper()
	chosen := options{store: newStore(), settings: struct{}{}}
	for _, change := range opts {
		change(&chosen)
	}
	loaded := level.Builtin()[0]
	if chosen.levelFile != "" {
		var err error
		if loaded, err = level.Load(chosen.levelFile, 0); err != nil {
			t.Fatal(err)
		}
	}
	arena, err := motion.NewArena(loaded)
	if err != nil {
		t.Fatal(err)
	}
	settings, err := json.Marshal(chosen.settings)
	if err != nil {
		t.Fatal(err)
	}
	room := &Room{t: t, store: chosen.store, ledger: &ledger{chosen.store}, mayCrash: chosen.mayCrash}
	room.host = gameserver.NewRoomFactory(func(r *gameserver.Room) {
		room.Room = r
		r.OnJoin(func(p *gameserver.Player) { room.lastJoined = p })
		game(r)
	}, arena)(seat.Setup{
		ID: "test", Settings: settings, Capacity: loaded.Settings.Capacity, Level: loaded, Arena: arena, Boards: level.Boards(loaded),
		Limits: seat.DefaultLimits(), Ledger: chosen.store, Transfer: transfer,
		Records: room.ledger, Authserver: service.InProcess(chosen.store, serviceKey),
		Match:   room.makeMatch(loaded, chosen.teams),
		Trusted: chosen.trusted, Key: chosen.key, Save: room.ledger.takeRoomSave(t, loaded.Name, chosen.key),
		Now: func() int64 { return start },
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	room.run(0)
	return room
}

func (r *Room) run(ticks int) {
	r.t.Helper()
	if r.Room != nil {
		r.store.boards.now.Store(r.Now().UnixMicro())
	}
	ended := r.host.Step(ticks)
	if r.open = ended == nil; !r.open {
		r.store.records.releaseAll(r.ledger)
	}
	if !r.open && fault.RoomCrashed.Is(ended) && !r.mayCrash {
		r.t.Fatal("the game panicked; the log above has the stack")
	}
}

// Tick runs the room for a count of ticks. Work that [gameserver.Go] starts in
// one tick is done before the next.
func (r *Room) Tick(count int) {
	r.t.Helper()
	for range count {
		for _, client := range r.clients {
			client.beforeTick()
		}
		r.run(1)
	}
}

// Wait runs the room for at least a duration of its own time.
func (r *Room) Wait(duration time.Duration) {
	r.t.Helper()
	r.Tick(int((duration + gameserver.TickInterval - 1) / gameserver.TickInterval))
}

// IsOpen reports whether the room is still running.
func (r *Room) IsOpen() bool { return r.open }

// Shutdown does what a server does on SIGTERM, and runs a tick. A match stays open.
func (r *Room) Shutdown() {
	r.t.Helper()
	r.host.Drain(fault.ShuttingDown.New("the server is stopping"))
	r.Tick(1)
}

// Join brings a player in, loaded and in view, and fails the test if they are
// turned away. A name that has played before gets its save.
func (r *Room) Join(name string) *Client {
	r.t.Helper()
	client, err := r.Connect(name)
	if err != nil {
		r.t.Fatalf("%s could not join: %v", name, err)
	}
	client.Ready()
	return client
}

// Connect brings a player in who is still loading the scene: see [Client.Ready].
// The error is the refusal that join() would return.
func (r *Room) Connect(name string) (*Client, error) {
	r.t.Helper()
	client := &Client{room: r, conn: &conn{t: r.t}, pilot: pilot.New(start, r.Level().Dimensions)}
	account, save := r.store.lease(r.t, name, client)
	arrival := seat.Arrival{Conn: client.conn, Account: account, Character: client.character, Name: name, Save: save, Groups: r.store.groups[name]}
	if !r.host.Admit(r.withMatchSeat(arrival)) {
		r.t.Fatalf("%s cannot join: the room has ended; if it panicked, the log above has the stack", name)
	}
	r.clients = append(r.clients, client)
	r.Tick(1)
	client.Player = r.lastJoined
	if err := client.Goodbye(); err != nil {
		return nil, err
	}
	return client, nil
}
