package gameserver_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

func nested(depth int) (value any) {
	for range depth {
		value = []any{value}
	}
	return value
}

func TestAValueThatCannotBeStoredCostsOnlyItself(t *testing.T) {
	type chest struct {
		Gold  int64
		Trash any
	}
	raw, _ := variant.Marshal(nested(variant.MaxDepth))
	for name, trash := range map[string]any{
		"deep nesting":              nested(1000),
		"too deep only in the file": nested(variant.MaxDepth - 1),
		"deep bytes":                gameserver.Raw(raw),
		"an unsigned number":        uint64(math.MaxUint64),
		"a far date":                time.Unix(1<<50, 0),
	} {
		log := &logged{TB: t}
		room := gametest.New(log, bank)
		ana, bo := room.Join("ana"), room.Join("bo")
		*gameserver.Saved(ana.Player, "chest", chest{}) = chest{Gold: 4, Trash: trash}
		walletOf(bo.Player).Gold -= 4
		room.Broadcast("news", trash)
		bo.Leave()
		ana.Leave()
		expect(t, name+": errors", log.count("null is stored"), 1)
		expect(t, name+": the giver", storedGold(t, room, "bo"), 6)
		expect(t, name+": the taker", gameserver.Saved(room.Join("ana").Player, "chest", chest{}).Gold, 4)
	}
}

func TestASaveThatContainsItselfEndsOnlyItsRoom(t *testing.T) {
	room := gametest.New(t, bank, gametest.AllowCrash())
	ana, loop := room.Join("ana"), make([]any, 3)
	loop[0], loop[1], loop[2] = make([]byte, 1000), loop, loop
	*gameserver.Saved[any](ana.Player, "loop", nil) = loop
	room.Save(nil)
	room.Tick(1)
	expect(t, "the goodbye", codeOf(ana.Goodbye()), "room_crashed")
}

func TestAPartOfAnotherTypePutsOutOnlyItsPlayer(t *testing.T) {
	first := gametest.New(t, noRules)
	ana := first.Join("ana")
	*gameserver.Saved(ana.Player, "jar", "") = "honey"
	ana.Leave()

	room := gametest.New(t, func(room *gameserver.Room) {
		bank(room)
		room.OnJoin(func(p *gameserver.Player) {
			if p.Name() == "bo" {
				walletOf(p).Gold -= 4
				gameserver.Saved(room.Players()[0], "jar", wallet{}).Gold += 4
			}
		})
	}, gametest.WithSavesOf(first))
	for range 2 {
		ana = room.Join("ana")
		bo := room.Join("bo")
		expect(t, "her goodbye", codeOf(ana.Goodbye()), "save_unreadable")
		expect(t, "his goodbye", bo.Goodbye(), nil)
		bo.Leave()
	}
	back := room.Join("ana").Player
	expect(t, "the part", *gameserver.Saved(back, "jar", ""), "honey")
	expect(t, "the giver", storedGold(t, room, "bo"), 2)
	expect(t, "the stand-in", gameserver.Saved(back, "jar@stand_in", wallet{}).Gold, 8)
}
