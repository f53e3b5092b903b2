// Package mine is the game of the fault tests and the soak. Players dig gold and
// give some away, so the gold in all saves must equal all that was dug.
package mine

import (
	"math/rand/v2"

	"github.com/tickhall/tickhall/gameserver"
)

// Yield is the gold that one dig brings into the world.
const Yield = 3

// Wallet is a player's save. It comes as the note "loaded" on joining, and as
// "banked" once a "bank" has reached the database.
type Wallet struct {
	Gold int64 `json:"gold"`
	Digs int64 `json:"digs"`
}

// Dug is the note that answers a "dig".
type Dug struct {
	// Number is the one that the player sent. Heard counts the digs of this stay.
	Number int64 `json:"number"`
	Heard  int64 `json:"heard"`
	Digs   int64 `json:"digs"`
	// At is the room's time, in microseconds.
	At int64 `json:"at"`
}

func wallet(p *gameserver.Player) *Wallet { return gameserver.Saved(p, "wallet", Wallet{}) }

// Game sets up a room, unless its level has the same game as a room script.
func Game(room *gameserver.Room) {
	if room.Level().Node("Mine") != nil {
		return
	}
	addMishaps(room)
	heard := map[*gameserver.Player]int64{}
	room.OnJoin(func(p *gameserver.Player) { p.Send("loaded", wallet(p)) })
	room.OnLeave(func(p *gameserver.Player) { delete(heard, p) })
	gameserver.Listen(room, "dig", func(p *gameserver.Player, number int64) error {
		own, players := wallet(p), room.Players()
		own.Digs++
		own.Gold += Yield
		gift := 1 + rand.Int64N(Yield)
		own.Gold -= gift
		wallet(players[rand.N(len(players))]).Gold += gift
		heard[p]++
		p.Send("dug", Dug{Number: number, Heard: heard[p], Digs: own.Digs, At: room.Now().UnixMicro()})
		return nil
	})
	gameserver.Listen(room, "bank", func(p *gameserver.Player, _ any) error {
		banked := *wallet(p)
		room.Save(func() {
			if !p.IsRemoved() {
				p.Send("banked", banked)
			}
		})
		return nil
	})
	gameserver.Listen(room, "travel", func(p *gameserver.Player, _ any) error {
		room.GoTogether([]*gameserver.Player{p}, room.Level().Name, "")
		return nil
	})
}
