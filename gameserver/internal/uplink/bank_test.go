package uplink_test

import (
	"encoding/json"
	"sync"

	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
)

const startingGold = 100

// purse is a save. Over all players, Gold less Earned never changes.
type purse struct{ Gold, Earned int }

func readPurse(w *world, save service.Save) purse {
	loaded := purse{Gold: startingGold}
	if save.Data != nil {
		if err := json.Unmarshal(save.Data, &loaded); err != nil {
			w.Error(err)
		}
	}
	return loaded
}

// customer is a player in a bank.
type customer struct {
	*uplink.Admission
	purse
	bank    *bank
	changed bool
}

// bank is a room as small as can be: its players earn and trade gold, and it
// commits all who changed whenever it saves or one of them leaves.
type bank struct {
	race   *race
	server *server
	ledger *uplink.Ledger

	mu        sync.Mutex
	customers map[*customer]bool
	ended     bool
}

func newBank(r *race, s *server) *bank {
	b := &bank{race: r, server: s, customers: map[*customer]bool{}}
	b.ledger = s.NewLedger(func(*fault.Error) {
		r.tally.count("rooms ended by a lost lease")
		b.mu.Lock()
		defer b.mu.Unlock()
		b.ended = true
		clear(b.customers)
	})
	return b
}

// seat returns nil if the bank has ended.
func (b *bank) seat(admission *uplink.Admission) *customer {
	c := &customer{Admission: admission, purse: readPurse(b.race.w, admission.Save), bank: b}
	b.mu.Lock()
	ended := b.ended
	if !ended {
		b.ledger.Hold(admission.Lease)
		b.customers[c] = true
	}
	b.mu.Unlock()
	if ended {
		return nil
	}
	admission.Lease.OnEvict(func(*fault.Error) {
		if b.save(c) {
			b.race.tally.count("players evicted by a second login")
		}
	})
	return c
}

// trade has c earn a coin and share out some gold among the others.
func (b *bank) trade(c *customer, amount int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.customers[c] {
		return
	}
	c.Gold, c.Earned, c.changed = c.Gold+1, c.Earned+1, true
	for other := range b.customers {
		if other != c {
			c.Gold, other.Gold, other.changed = c.Gold-amount, other.Gold+amount, true
			b.race.tally.count("trades")
		}
	}
}

// save commits, and reports whether leaver, who may be nil, was there to leave.
func (b *bank) save(leaver *customer) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	var changes []uplink.Change
	earned := map[int64]int{}
	for c := range b.customers {
		if c.changed || c == leaver {
			data, _ := json.Marshal(c.purse) // Two integers always encode.
			changes = append(changes, uplink.Change{Lease: c.Lease, Save: &service.Save{Data: data}, Release: c == leaver})
			earned[c.Player.ID], c.changed = c.Earned, false
		}
	}
	b.ledger.Commit(changes, func(err error) {
		if err == nil {
			b.race.confirm(earned)
		}
	})
	left := b.customers[leaver]
	delete(b.customers, leaver)
	return left
}
