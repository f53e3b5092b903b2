package gameserver

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// leaseWait is how long an update waits for its records.
	leaseWait = 10 * time.Second
	// maxWaitingUpdates is for a whole room. Up to updatesInGrant of them share one lease and one tick.
	maxWaitingUpdates, updatesInGrant = 1024, 64
)

// update is a call of [Records.UpdateMany] that has not run yet.
type update struct {
	number  int64
	keys    []string
	change  func([]*Record) error
	done    func(error)
	timeout *Timer
	// giveUp is set once the update has asked for its leases.
	giveUp context.CancelFunc
	// leavers have left while it waited.
	leavers []*Player
}

// Update takes a record's lease, and then runs change once, inside a tick. Change may also change the
// players who are there: that tick's batch stores it all together, and lets go of the lease.
//
//	room.Records().Update("guilds/7", func(record *gameserver.Record) error {
//		var guild Guild
//		if err := record.Decode(&guild); err != nil {
//			return err
//		}
//		if p.IsRemoved() || wallet.Gold < 10 {
//			return gameserver.Fail("no_gold", "You need 10 gold.")
//		}
//		guild.Gold += 10
//		if err := record.Set(guild); err != nil {
//			return err
//		}
//		wallet.Gold -= 10
//		return nil
//	}, done)
//
// If change returns an error, the record stays as it was, but nothing undoes a change to a player, so
// make those last. The record also stays if change writes to the save of a player who has left: "player_left".
// After 10 s without the lease, the update fails with "record_busy", and change never runs.
//
// Done may be nil. It runs right after change, before the database has the record: use [Room.Save] to wait for that.
// A room's updates of one record run in the order of their calls.
func (rs *Records) Update(key string, change func(*Record) error, done func(error)) {
	rs.UpdateMany([]string{key}, func(records []*Record) error { return change(records[0]) }, done)
}

// UpdateMany is [Records.Update] for up to 16 records at once, which change gets in the order of their keys.
// They are taken all together, so rooms that name them in different orders cannot block each other.
func (rs *Records) UpdateMany(keys []string, change func([]*Record) error, done func(error)) {
	r := rs.room
	if done == nil {
		done = func(err error) {
			if err != nil {
				r.Log().Warn("an update of records failed", "keys", len(keys), "error", err)
			}
		}
	}
	if err := rs.checkUpdate(keys); err != nil {
		r.soon(func() { done(errorOf(err)) })
		return
	}
	rs.enqueue(keys, change, done)
}

// enqueue also takes Tickhall's own keys, which start with @.
func (rs *Records) enqueue(keys []string, change func([]*Record) error, done func(error)) {
	r := rs.room
	rs.updates++
	u := &update{number: rs.updates, keys: slices.Clone(keys), change: change, done: done}
	u.timeout = r.After(leaseWait, func() {
		rs.fail(u, fault.RecordBusy.New("the record %q was not free within %v; try again shortly", u.keys[0], leaseWait))
	})
	rs.waiting[u] = struct{}{}
	r.pending++
	for _, key := range keys {
		rs.queues[key] = append(rs.queues[key], u)
	}
	rs.takeFor(keys)
}

func (rs *Records) checkUpdate(keys []string) error {
	if len(keys) == 0 || len(keys) > service.MaxRecordsInUpdate {
		return fault.BadRequest.New("an update takes 1 to %d records, not %d", service.MaxRecordsInUpdate, len(keys))
	}
	for i, key := range keys {
		if err := service.CheckRecordKey(key); err != nil {
			return err
		}
		if slices.Contains(keys[:i], key) {
			return fault.BadKey.New("the update names the record %q twice", key)
		}
	}
	if len(rs.waiting) >= maxWaitingUpdates {
		return fault.RateLimited.New("%d updates of this room wait for their records; await one before you make the next", maxWaitingUpdates)
	}
	return nil
}

func (rs *Records) run(u *update, held map[string]service.Record) error {
	r, records := rs.room, make([]*Record, len(u.keys))
	for i, key := range u.keys {
		records[i] = recordOf(held[key])
	}
	r.hasLateWrites(u.leavers)
	unpublish := r.markOutbox()
	if err := u.change(slices.Clone(records)); err != nil {
		return err
	}
	if r.hasLateWrites(u.leavers) {
		unpublish()
		return refuse(fault.PlayerLeft, "the update changed the save of a player who has left, so the record was not changed")
	}
	for i, key := range u.keys {
		before, after := held[key], service.Record{Key: key}
		if len(records[i].value) > 0 {
			after = service.Record{Key: key, Value: records[i].value, Public: records[i].IsPublic, Version: before.Version + 1}
		}
		if after.Public != before.Public || !bytes.Equal(after.Value, before.Value) {
			held[key] = after
			r.putRecord(after)
		}
	}
	return nil
}

// noteLeaver lets the waiting updates see a write to a save that can no longer be stored.
func (rs *Records) noteLeaver(p *Player) {
	if rs != nil {
		for u := range rs.waiting {
			u.leavers = append(u.leavers, p)
		}
	}
}
