package gameserver

import "github.com/tickhall/tickhall/internal/protocol/service"

// openAddition is a counter's entry in the room's next batch, which later additions join.
type openAddition struct {
	index  int
	amount int64
}

// Add adds to a counter, or takes from it. It waits for no lease, and is stored within a second, with the
// players' saves. Counters are apart from records, and start at zero. It fails only for a bad key.
func (rs *Records) Add(key string, amount int64) error {
	if err := service.CheckRecordKey(key); err != nil {
		return errorOf(err)
	}
	r, addition := rs.room, service.Addition{Key: key, Amount: amount}
	open, found := rs.additions[key]
	if sum := open.amount + amount; found && addition.To(open.amount) == sum {
		addition.Amount = sum
		r.batch.Outbox[open.index] = service.Additions.Entry(addition)
	} else {
		open.index = len(r.batch.Outbox)
		publish(r, service.Additions, addition)
	}
	rs.additions[key] = openAddition{open.index, addition.Amount}
	return nil
}

// closeAdditions gives the next addition to each counter an entry of its own.
func (rs *Records) closeAdditions() {
	if rs != nil {
		clear(rs.additions)
	}
}

// Count gets a counter.
func (rs *Records) Count(key string, done func(int64, error)) {
	if err := service.CheckRecordKey(key); err != nil {
		rs.room.soon(func() { done(0, errorOf(err)) })
		return
	}
	ask(rs.room, service.ReadCounter, key, done)
}
