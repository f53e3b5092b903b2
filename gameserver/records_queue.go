package gameserver

import (
	"context"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// next returns the first update of a key, if it is the first of all its keys and has not asked for them.
func (rs *Records) next(key string) *update {
	if len(rs.queues[key]) == 0 {
		return nil
	}
	u := rs.queues[key][0]
	if u.giveUp != nil || slices.ContainsFunc(u.keys, func(key string) bool { return rs.queues[key][0] != u }) {
		return nil
	}
	return u
}

// takeFor has the next update of each key ask for its leases.
func (rs *Records) takeFor(keys []string) {
	r := rs.room
	for _, key := range keys {
		u := rs.next(key)
		if u == nil || slices.Contains(rs.granted, key) {
			continue
		}
		var ctx context.Context
		ctx, u.giveUp = context.WithCancel(r.context)
		r.setup.Records.TakeRecords(ctx, u.keys, func(granted []service.Record, err error) {
			r.inbox.Post(func() {
				if err != nil {
					rs.fail(u, err)
				} else {
					rs.useGrant(u, granted)
				}
			})
		})
	}
}

// remove reports false if the update has ended before.
func (rs *Records) remove(u *update) bool {
	if _, isWaiting := rs.waiting[u]; !isWaiting {
		return false
	}
	delete(rs.waiting, u)
	rs.room.pending--
	if u.timeout.Stop(); u.giveUp != nil {
		u.giveUp()
	}
	for _, key := range u.keys {
		if rs.queues[key] = slices.DeleteFunc(rs.queues[key], func(other *update) bool { return other == u }); len(rs.queues[key]) == 0 {
			delete(rs.queues, key)
		}
	}
	return true
}

func (rs *Records) fail(u *update, err error) {
	if rs.remove(u) {
		rs.takeFor(u.keys)
		u.done(errorOf(err))
	}
}

// useGrant runs an update, and those behind it that need no other record. This tick's batch lets go of the leases.
func (rs *Records) useGrant(first *update, granted []service.Record) {
	r, held := rs.room, map[string]service.Record{}
	for _, record := range granted {
		held[record.Key] = record
	}
	r.batch.ReleaseRecords, r.saveDue = append(r.batch.ReleaseRecords, first.keys...), true
	// One that a done function makes must wait, or a loop of updates would never end its tick.
	latest := rs.updates
	rs.granted = first.keys
	canFollow := func(key string) bool {
		u := rs.next(key)
		return u != nil && u.number <= latest && !slices.ContainsFunc(u.keys, func(key string) bool { return held[key].Key == "" })
	}
	for u, count := first, 1; rs.remove(u); count++ {
		u.done(rs.run(u, held))
		index := slices.IndexFunc(first.keys, canFollow)
		if index < 0 || count == updatesInGrant {
			break
		}
		u = rs.next(first.keys[index])
	}
	rs.granted = nil
	rs.takeFor(first.keys)
}
