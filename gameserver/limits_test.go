package gameserver_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

// logged is a test that keeps its rooms' log.
type logged struct {
	testing.TB
	text strings.Builder
}

func (l *logged) Output() io.Writer     { return io.MultiWriter(&l.text, l.TB.Output()) }
func (l *logged) count(part string) int { return strings.Count(l.text.String(), part) }

const maxSave = 256 << 10

func diaryOf(p *gameserver.Player) *string { return gameserver.Saved(p, "diary", "") }

func library(room *gameserver.Room) {
	bank(room)
	gameserver.Listen(room, "write", func(p *gameserver.Player, bytes int) error {
		*diaryOf(p) += strings.Repeat("x", bytes)
		return nil
	})
	gameserver.Listen(room, "burn", func(p *gameserver.Player, _ any) error {
		*diaryOf(p) = ""
		return nil
	})
	gameserver.Listen(room, "wrap", func(p *gameserver.Player, _ any) error {
		parcel := gameserver.Saved[any](p, "parcel", nil)
		*parcel = []any{*parcel}
		return nil
	})
}

func ask(c *gametest.Client, name string, value any) string {
	_, err := gametest.Request[any](c, name, value)
	return codeOf(err)
}

func TestASaveOverItsLimitCostsNobodyAnything(t *testing.T) {
	log := &logged{TB: t}
	room := gametest.New(log, library)
	ana, bo := room.Join("ana"), room.Join("bo")
	ask(ana, "write", maxSave*4/5)
	room.Wait(10 * time.Second)
	expect(t, "warnings", log.count("near its limit"), 1)

	ask(ana, "write", maxSave/5+100)
	walletOf(ana.Player).Gold -= 4
	walletOf(bo.Player).Gold += 4
	bo.Leave()
	expect(t, "errors", log.count("over its limit"), 1)
	expect(t, "the notice", gametest.Received[struct{ Code string }](ana, "@notice")[0].Code, "save_too_large")
	ana.Leave()
	expect(t, "the giver", storedGold(t, room, "ana"), 6)
	expect(t, "the taker", storedGold(t, room, "bo"), 14)

	ana = room.Join("ana")
	expect(t, "the diary", len(*diaryOf(ana.Player)) > maxSave, true)
	expect(t, "growing it", ask(ana, "write", 100)+" "+ask(ana, "write", 100), "<nil> save_too_large")
	expect(t, "making room", ask(ana, "burn", nil)+" "+ask(ana, "write", 100)+" "+ask(ana, "write", 100), "<nil> <nil> <nil>")
}

func TestAPlayerCannotGrowASaveWithoutEnd(t *testing.T) {
	for _, name := range []string{"write", "wrap"} {
		room := gametest.New(t, library)
		size := 0
		for range 70 {
			ana := room.Join("ana")
			for range 100 {
				ana.Send(name, 20_000)
			}
			ana.Leave()
			size = len(*diaryOf(ana.Player))
		}
		expect(t, name+": within four times the limit and one message", size <= 4*maxSave+20_000, true)
		expect(t, name+": at last", ask(room.Join("ana"), name, 1), "save_too_large")
	}
}

func TestAJoinHookCanTrimASaveThatIsFarTooLarge(t *testing.T) {
	room := gametest.New(t, library)
	ana := room.Join("ana")
	ask(ana, "write", 5*maxSave)
	ana.Leave()
	room.OnJoin(func(p *gameserver.Player) { *diaryOf(p) = "" })
	expect(t, "a request", ask(room.Join("ana"), "write", 1), "<nil>")
}

func TestNoLimitThatAPlayerCanReachEndsTheRoom(t *testing.T) {
	huge, badName := make([]byte, 5<<20), strings.Repeat("n", 65)
	var deep any
	for range 300 {
		deep = []any{deep}
	}
	for name, call := range map[string]func(*gameserver.Player){
		"a large message":   func(p *gameserver.Player) { p.Room().Broadcast("news", huge) },
		"a deep message":    func(p *gameserver.Player) { p.Send("news", deep) },
		"a message's name":  func(p *gameserver.Player) { p.Send(badName, 1) },
		"a large property":  func(p *gameserver.Player) { p.Set("hat", huge) },
		"a deep property":   func(p *gameserver.Player) { p.SetPrivate("hat", deep) },
		"a property's name": func(p *gameserver.Player) { p.Set(badName, 1) },
		"a large event":     func(p *gameserver.Player) { p.Emit("wave", huge) },
		"an event's name":   func(p *gameserver.Player) { p.EmitIf("", 1, func(*gameserver.Player) bool { return true }) },
		"a kind":            func(p *gameserver.Player) { p.Spawn("@", gameserver.Vec{}).Remove() },
		"too many entities": func(p *gameserver.Player) {
			last := p.Entity
			for !last.IsRemoved() {
				last = p.Spawn("sand", gameserver.Vec{X: 1e5})
			}
			last.Set("colour", "red")
			last.SetVelocity(gameserver.Vec{X: 1})
			last.Teleport(last.DrawnAt(p.Room().Now(), p.Room().Now()))
		},
	} {
		log := &logged{TB: t}
		room := gametest.New(log, noRules)
		ana := room.Join("ana")
		ana.Player.Set("hat", "red")
		call(ana.Player)
		call(ana.Player)
		room.Tick(1)
		hat, _ := gametest.Property[string](ana, ana.Player.Entity, "hat")
		expect(t, name+": the old value", hat, "red")
		expect(t, name+": messages", len(gametest.Received[any](ana, "news")), 0)
		expect(t, name+": log lines", log.count("was dropped"), 1)
	}
	room := gametest.New(t, noRules)
	gameserver.Handle(room.Room, "map", func(*gameserver.Player, any) ([]byte, error) { return huge, nil })
	expect(t, "a large reply", ask(room.Join("ana"), "map", nil), "too_large")
}
