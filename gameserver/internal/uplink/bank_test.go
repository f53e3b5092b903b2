package uplink_test

import (
	"sync"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/store/database"
)

const startingGold = 100

// purse is a player's save. Gold less Earned, over all players and with their hoards, never changes.
type purse struct{ Gold, Earned int }

func purseOf(p *gameserver.Player) *purse {
	return gameserver.Saved(p, "purse", purse{Gold: startingGold})
}

// bank is a game in which players earn and trade gold, and its books, which
// all of its rooms on all servers share.
type bank struct {
	w  *world
	db *database.DB

	mu     sync.Mutex
	events map[string]int
	// branches has the running server of each level.
	branches map[string]*branch
	// confirmed is, by account, the most earnings that a room was told are stored.
	confirmed map[int64]int
}

// openBank starts a game server for each level.
func (w *world) openBank() *bank {
	b := &bank{w: w, db: w.fold(), events: map[string]int{}, confirmed: map[int64]int{}, branches: map[string]*branch{}}
	for _, level := range levels {
		b.openBranch(level, level, w.authserver())
	}
	return b
}

// count notes what happened, to show afterwards that the races were races.
func (b *bank) count(event string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events[event]++
}

func (b *bank) setUp(room *gameserver.Room) {
	b.setUpGuild(room)
	room.OnJoin(func(p *gameserver.Player) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if loaded, floor := purseOf(p).Earned, b.confirmed[p.Account()]; loaded < floor {
			b.w.Errorf("account %d loaded earnings of %d, after %d were confirmed", p.Account(), loaded, floor)
		}
	})
	gameserver.Handle(room, "purse", func(p *gameserver.Player, _ any) (purse, error) { return *purseOf(p), nil })
	gameserver.Listen(room, "portal", func(p *gameserver.Player, level string) error {
		p.GoTo(level, "")
		return nil
	})
	gameserver.Listen(room, "trade", func(p *gameserver.Player, amount int) error {
		own := purseOf(p)
		own.Gold++
		own.Earned++
		for _, other := range room.Players() {
			if other != p {
				own.Gold -= amount
				purseOf(other).Gold += amount
				b.count("trades")
			}
		}
		return nil
	})
	gameserver.Listen(room, "save", func(p *gameserver.Player, _ any) error {
		account, earned := p.Account(), purseOf(p).Earned
		room.Save(func() {
			b.count("confirmed saves")
			b.mu.Lock()
			defer b.mu.Unlock()
			b.confirmed[account] = max(b.confirmed[account], earned)
		})
		return nil
	})
}
