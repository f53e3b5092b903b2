package steptest

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/engine"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/script"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	roomStart = 1_800_000_000_000_000
	// second is in ticks.
	second = wire.TicksPerSecond
)

// packet is a payload with the time at which it is sent or arrives, since the room's start.
type packet struct {
	Time int64  `json:"time"`
	Hex  string `json:"hex"`
}

type correction struct {
	Error float64
	Cause string
}

// match is a room with its Godot, against the add-on's own prediction in another.
// All run on simulated time, a tick at a turn, over a simulated link.
type match struct {
	testing.TB
	room   *gameserver.Room
	host   seat.GameRoom
	player *gameserver.Player
	conn   *conn
	others []*other
	ticks  int64

	game             *testkit.Process
	up, down         *lag.Path
	inFlight, unsent []packet

	// drawn is where the game had the body in each frame.
	drawn       []gameserver.Vec
	corrections []correction
}

type setup struct {
	level  string
	link   lag.Link
	others int
	// engine is jolt by default. fps and physics are the game's rates, 60 by default.
	engine       string
	fps, physics int
}

func newMatch(tb testing.TB, s setup) *match {
	tb.Helper()
	game := project(tb, cmp.Or(s.engine, jolt))
	played, err := level.Load(filepath.Join(game, "levels", s.level+".level.json"), 0)
	testkit.Must(tb, err)
	arena, err := motion.NewArena(played)
	testkit.Must(tb, err)
	m := &match{TB: tb, up: s.link.Path(1), down: s.link.Path(2)}
	m.openRoom(game, arena)
	for i := range s.others {
		m.others = append(m.others, &other{conn: m.admit(), driver: newDriver(roomStart, played.Dimensions, uint64(i))})
	}
	m.conn = m.admit()
	m.playServer()
	m.player = m.room.Players()[s.others]

	geometry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(arena.Packed) }))
	tb.Cleanup(geometry.Close)
	details, err := json.Marshal(map[string]any{
		"mode": played.Mode, "dimensions": played.Dimensions, "geometry": arena.Hash, "scene": played.Scene, "url": geometry.URL,
		"start": roomStart, "time": m.now(), "fps": cmp.Or(s.fps, 60), "physics": cmp.Or(s.physics, 60),
	})
	testkit.Must(tb, err)
	m.game = testkit.Godot{
		Project: game, Script: "res://lockstep.gd", Args: []string{hex.EncodeToString(details)},
		Flags: []string{"--fixed-fps", strconv.Itoa(cmp.Or(s.fps, 60))},
	}.Start(tb)
	m.play(second)
	m.drawn, m.corrections = nil, nil
	return m
}

func (m *match) openRoom(game string, arena *motion.Arena) {
	log := slog.New(slog.NewTextHandler(failOnError{m.TB}, nil))
	pool := engine.New(engine.Config{Godot: testkit.GodotPath(m), Game: game, MaxProcesses: 1, Logger: log})
	m.Cleanup(pool.Close)
	played := arena.Level
	process, err := pool.Start(m.Context(), engine.Room{ID: "test", Level: played.Name, Scene: played.Scene, Fingerprint: played.Fingerprint})
	testkit.Must(m, err)
	m.Cleanup(process.Close)
	m.host = gameserver.NewRoomFactory(func(room *gameserver.Room) {
		m.room = room
		script.Run(room, script.Config{Conn: process.Conn, Limits: seat.DefaultLimits(), Lost: func(cause error) *fault.Error {
			return fault.RoomCrashed.New("%v", cause)
		}})
	}, arena)(seat.Setup{
		ID: "test", Capacity: 100, Level: played, Arena: arena, Limits: seat.DefaultLimits(), Ledger: forgetful{},
		Now: func() int64 { return roomStart }, Log: log,
	})
}

func (m *match) admit() *conn {
	c := &conn{tb: m.TB, inputs: []seat.Input{{Kind: seat.Ready}}}
	account := int64(len(m.others) + 1)
	m.host.Admit(seat.Arrival{Conn: c, Account: account, Name: "player" + strconv.FormatInt(account, 10)})
	return c
}

func (m *match) now() int64 { return m.ticks * wire.TickMicros }

func (m *match) play(ticks int) {
	m.Helper()
	for range ticks {
		m.playGame(nil)
		m.playServer()
	}
}

// do calls a _do_ method of lockstep.gd, plays a tick, and returns the method's result.
func (m *match) do(call ...any) any {
	m.Helper()
	answer := m.playGame(call)
	m.playServer()
	return answer
}

func (m *match) hold(ticks int, actions ...string) {
	m.Helper()
	m.do("hold", append([]string{}, actions...))
	m.play(ticks - 1)
}

// ask returns the reply to a request of rules.gd.
func (m *match) ask(name string, value any) (reply any) {
	m.Helper()
	return m.askAs(m.conn, name, value)
}

func (m *match) askAs(c *conn, name string, value any) (reply any) {
	m.Helper()
	body, err := variant.Marshal(value)
	testkit.Must(m, err)
	c.inputs = append(c.inputs, seat.Input{Kind: seat.Message, Message: wire.Message{Kind: wire.Request, RequestID: 1, Name: name, Body: body}})
	if m.play(1); c.reply.Kind != wire.Reply {
		m.Fatalf("%s gave %s: %s", name, c.reply.Name, c.reply.Body)
	}
	if len(c.reply.Body) > 0 {
		testkit.Must(m, variant.Unmarshal(c.reply.Body, &reply))
	}
	return reply
}

func arrivalOn(path *lag.Path, sent int64) int64 {
	return path.Arrival(time.UnixMicro(sent)).UnixMicro()
}

func (m *match) playGame(call []any) any {
	turn, err := json.Marshal(map[string]any{"until": m.now() + wire.TickMicros, "call": call, "packets": append([]packet{}, m.unsent...)})
	testkit.Must(m, err)
	m.unsent = nil
	m.game.Send(string(turn))
	var played struct {
		Packets     []packet
		Corrections []correction
		Drawn       []gameserver.Vec
		Answer      any
	}
	m.game.Await("played", &played)
	m.drawn, m.corrections = append(m.drawn, played.Drawn...), append(m.corrections, played.Corrections...)
	for _, sent := range played.Packets {
		m.inFlight = append(m.inFlight, packet{arrivalOn(m.up, sent.Time), sent.Hex})
	}
	return played.Answer
}

func (m *match) playServer() {
	m.Helper()
	m.ticks++
	for ; len(m.inFlight) > 0 && m.inFlight[0].Time <= m.now(); m.inFlight = m.inFlight[1:] {
		payload, err := hex.DecodeString(m.inFlight[0].Hex)
		testkit.Must(m, err)
		m.conn.move(payload, m.inFlight[0].Time)
	}
	for _, o := range m.others {
		for _, payload := range o.takeMoves() {
			_, err := o.driver.Receive(payload)
			testkit.Must(m, err)
		}
		if !o.isStill {
			o.move(o.driver.next(roomStart+m.now()), m.now())
		}
	}
	if ended := m.host.Step(1); ended != nil {
		m.Fatal(ended)
	}
	// Every snapshot takes its turn on the link, with or without a payload.
	arrival := arrivalOn(m.down, m.now())
	for _, payload := range m.conn.takeMoves() {
		m.unsent = append(m.unsent, packet{arrival, hex.EncodeToString(payload)})
	}
}

// warnings returns what the add-on has warned of in the player's game.
func (m *match) warnings() []string {
	return slices.DeleteFunc(slices.Clone(m.game.Lines()), func(line string) bool { return !strings.Contains(line, "Tickhall:") })
}

func (m *match) lastDrawn() gameserver.Vec { return m.drawn[len(m.drawn)-1] }

// other is a player whose inputs come from Go.
type other struct {
	*conn
	driver  *driver
	isStill bool
}

// driver makes random inputs.
type driver struct {
	*pilot.Pilot
	random *rand.Rand
	held   map[int]bool
	yaw    float32
}

func newDriver(start int64, dimensions int, seed uint64) *driver {
	return &driver{Pilot: pilot.New(start, dimensions), random: rand.New(rand.NewPCG(seed, 1)), held: map[int]bool{}}
}

func (d *driver) next(now int64) []byte {
	if d.Layout == nil {
		return nil
	}
	var controls movewire.Controls
	for index := range d.Layout.Actions {
		was := d.held[index]
		if d.held[index] = was != (d.random.IntN(12) == 0); d.held[index] && was {
			controls.Actions = append(controls.Actions, movewire.Action{Index: uint8(index), Strength: 255, RawStrength: 255, Flags: movewire.Held})
		} else if d.held[index] {
			controls.Actions = append(controls.Actions, movewire.Action{Index: uint8(index), Strength: 255, RawStrength: 255, Flags: movewire.Held | movewire.JustPressed})
		}
	}
	d.yaw += d.random.Float32()*0.4 - 0.2
	for _, value := range d.Layout.Values {
		for range value.Size {
			controls.Values = append(controls.Values, d.yaw)
		}
	}
	return d.Steer(now, controls)
}

// conn is a player's seat.Conn with no socket.
type conn struct {
	tb      testing.TB
	inputs  []seat.Input
	mirror  wire.Mirror
	moves   [][]byte
	reply   wire.Message
	goodbye *fault.Error
}

func (c *conn) move(payload []byte, at int64) {
	if payload != nil {
		c.inputs = append(c.inputs, seat.Input{Kind: seat.Move, At: roomStart + at, Payload: payload})
	}
}

func (c *conn) takeMoves() (moves [][]byte) {
	moves, c.moves = c.moves, nil
	return moves
}

func (c *conn) Next() (input *seat.Input) {
	if len(c.inputs) > 0 {
		input, c.inputs = &c.inputs[0], c.inputs[1:]
	}
	return input
}

func (c *conn) Flush(_ int64, snapshot []byte) {
	testkit.Must(c.tb, c.mirror.Read(snapshot, func(record *wire.ServerRecord) {
		if record.Type == wire.ServerMove {
			c.moves = append(c.moves, bytes.Clone(record.Payload))
		}
	}))
}

func (c *conn) Welcome(welcome wire.Welcome) { c.Flush(0, wire.AppendWelcome(nil, welcome)) }
func (c *conn) Send(message wire.Message)    { c.reply = message }
func (c *conn) End(why *fault.Error)         { c.goodbye = why }
func (*conn) Behind() bool                   { return false }
func (*conn) Latency() time.Duration         { return 0 }

type forgetful struct{}

func (forgetful) Commit(seat.Batch) {}

// failOnError is a log that fails the test on an error of the server or its Godot.
type failOnError struct{ tb testing.TB }

func (f failOnError) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("level=ERROR")) {
		f.tb.Errorf("%s", line)
	}
	return len(line), nil
}
