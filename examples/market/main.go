// Command market is a game whose players buy goods and pay each other. It takes
// the stock rules, and adds two requests and a saved bag.
//
//	go run ./examples/market serve
//
// In Godot, after joining any level:
//
//	var bought := await Tickhall.request("buy", {"item": "apple", "count": 3})
//	await Tickhall.request("pay", {"to": other.id, "gold": 5})
package main

import (
	"fmt"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

const (
	startingGold = 50
	payingReach  = 100
)

var prices = map[string]int64{"apple": 2, "lantern": 15, "sword": 40}

type order struct {
	Item  string `validate:"required"`
	Count int64  `validate:"min=1,max=99"`
}

type payment struct {
	To   int64
	Gold int64 `validate:"min=1"`
}

type bag struct{ Items map[string]int64 }

type market struct{ stats *rules.Stats }

func main() { cli.Main(game) }

func game(room *gameserver.Room) {
	m := market{rules.Standard(room).Stats}
	m.stats.Starting["gold"] = startingGold
	room.OnJoin(func(p *gameserver.Player) { p.SetPrivate("bag", itemsOf(p)) })
	gameserver.Handle(room, "buy", m.buy)
	gameserver.Listen(room, "pay", m.pay)
}

func itemsOf(p *gameserver.Player) map[string]int64 {
	return gameserver.Saved(p, "bag", bag{Items: map[string]int64{}}).Items
}

// buy replies with how many of the item the player now has.
func (m market) buy(p *gameserver.Player, wanted order) (int64, error) {
	price, sold := prices[wanted.Item]
	if !sold {
		return 0, gameserver.Fail("not_sold", "The market does not sell that.")
	}
	if cost := price * wanted.Count; !m.stats.Add(p, "gold", -cost) {
		return 0, gameserver.Fail("no_gold", fmt.Sprintf("That costs %d gold.", cost))
	}
	items := itemsOf(p)
	items[wanted.Item] += wanted.Count
	p.SetPrivate("bag", items)
	return items[wanted.Item], nil
}

// pay needs no transaction: a room's saves are stored together, or not at all.
func (m market) pay(p *gameserver.Player, paid payment) error {
	for _, other := range p.Room().PlayersNear(p.Position(), payingReach) {
		if other.ID() != paid.To {
			continue
		}
		if !m.stats.Add(p, "gold", -paid.Gold) {
			return gameserver.Fail("no_gold", "You do not have that much.")
		}
		if !m.stats.Add(other, "gold", paid.Gold) {
			m.stats.Add(p, "gold", paid.Gold)
			return gameserver.Fail("not_taken", "They cannot take it now.")
		}
		return nil
	}
	return gameserver.Fail("too_far", "Walk up to them first.")
}
