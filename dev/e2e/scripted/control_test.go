package scripted_test

import (
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// yardState is what Go rules see of a player and of the yard.
type yardState struct {
	X, Latency float64
	IsLiftOn   bool
}

// watchedYard answers "state", and has each thorn that is dropped hurt every player.
func watchedYard(room *gameserver.Room) {
	stats := rules.Standard(room).Stats
	gameserver.Handle(room, "state", func(p *gameserver.Player, _ any) (yardState, error) {
		now, _ := room.PathPosition("Lift", room.Now().Add(time.Second))
		later, err := room.PathPosition("Lift", room.Now().Add(2*time.Second))
		return yardState{X: p.Position().X, Latency: p.Latency().Seconds(), IsLiftOn: now != later}, err
	})
	room.OnSpawn(func(e *gameserver.Entity) {
		for _, p := range room.Players() {
			if e.Kind() == "thorn" {
				stats.Hurt(p.Entity, 1, nil)
			}
		}
	})
}

// watched is a guest whose traits and events are kept.
type watched struct {
	*guest
	traits atomic.Value
	events atomic.Int32
}

func (w world) watch(request service.JoinRequest) *watched {
	g := &watched{guest: w.guest()}
	testkit.Must(w.tb, g.take(g.gateway.Join(g.patience(), request, client.Options{OnRecord: func(_ *wire.Mirror, record *wire.ServerRecord) {
		if record.Type == wire.ServerEvent && record.Property.Name == "wave" {
			g.events.Add(1)
		} else if record.Type == wire.ServerMove {
			if update, _ := movewire.ReadUpdate(record.Payload); update.Traits != nil {
				g.traits.Store(*update.Traits)
			}
		}
	}})))
	return g
}

func (g *guest) order(method string, args ...any) {
	g.tb.Helper()
	g.wantReply("player", []any{method, append([]any{}, args...)}, nil)
}

func TestAScriptControlsPlayersAndTheLevel(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{Game: watchedYard, Link: "wifi"})
	ada := w.watch(service.JoinRequest{Level: "yard", RoomOptions: service.RoomOptions{Private: true}})
	bo := w.watch(service.JoinRequest{Code: ada.Welcome().Code})
	state := func(g *watched) yardState { return request[yardState](g.guest, "state", nil) }
	until := func(what string, holds func() bool) { t.Helper(); testkit.Eventually(t, what, holds) }

	ada.order("respawn", "Spawn")
	bo.order("respawn", "FarSpawn")
	until("Bo to be far away", func() bool { return state(bo).X == 1500 && !request[bool](ada.guest, "sees_last", nil) })
	bo.order("respawn", "Spawn")
	until("Bo to be in view", func() bool { return request[bool](ada.guest, "sees_last", nil) })

	bo.order("emit_event", "wave", nil, false)
	bo.order("emit_event", "wave")
	until("the events", func() bool { return ada.events.Load() == 2 && bo.events.Load() > 0 })

	ada.wantReply("wave_to_self", nil, nil)
	until("the event for Ada alone", func() bool { return ada.events.Load() == 3 })

	ada.order("push", gameserver.Vector2{X: 300, Y: -200})
	until("the push", func() bool { return state(ada).X > 0 })
	until("a step that ends at her footing", func() bool {
		last := request[[]float64](ada.guest, "last_step", nil)
		return math.Abs(last[0]-1.0/60) < 1e-4 && last[1] < 0.01
	})
	ada.order("set_speed", 123)
	ada.order("set_jump_speed", 456)
	ada.order("set_frozen", true)
	until("the traits", func() bool { return ada.traits.Load() == movewire.Traits{Speed: 123, JumpSpeed: 456, Frozen: true} })
	until("the latency", func() bool {
		latency := request[float64](ada.guest, "latency", nil)
		return latency > 0 && latency == state(ada).Latency
	})
	if delta := request[float64](ada.guest, "slow_down", nil); math.Abs(delta-1.0/60) > 1e-6 {
		t.Errorf("a physics frame lasts %v s", delta)
	}

	for _, method := range []string{"start_path", "stop_path"} {
		ada.wantReply("room", []any{method, "Lift", []any{}}, nil)
		if isOn := state(ada).IsLiftOn; isOn != (method == "start_path") {
			t.Errorf("after %s, the lift's running is %v", method, isOn)
		}
	}
	ada.wantReply("room", []any{"set_wall_solid", "Floor", []any{false}}, nil)
	if fallen := note[string](bo.guest, "fell"); fallen != bo.name() || bo.events.Load() != 1 {
		t.Errorf("%s fell, and Bo got %d events", fallen, bo.events.Load())
	}

	stranger := w.join("field")
	for _, g := range []*watched{ada, bo} {
		testkit.Must(t, g.Send("player", []any{"go_to", []any{"field", "", true}}))
		testkit.Must(t, g.take(g.gateway.Follow(g.patience(), g.Player)))
	}
	if room := ada.Welcome().Room; room != bo.Welcome().Room || room == stranger.Welcome().Room {
		t.Errorf("Ada is in %s, Bo in %s and a stranger in %s", room, bo.Welcome().Room, stranger.Welcome().Room)
	}
}

func TestWhatAHookSavesIsNotOverwrittenByAnOlderChange(t *testing.T) {
	t.Parallel()
	ada := serve(t, stack.Options{Game: watchedYard}).join("yard")
	testkit.Eventually(t, "her to be seen", func() bool { return request[bool](ada, "sees_last", nil) })
	ada.wantReply("drop_and_count", nil, nil)
	ada.wantReply("count", nil, 11)
	ada.rejoin("yard")
	ada.wantReply("count", nil, 11)
}
