package gameserver

import (
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// publishDelay lets the changes of many ticks share a batch, since each batch encodes every save.
const publishDelay = time.Second

// publish adds a change that needs no lease to the room's next batch, which comes within publishDelay.
func publish[T any](r *Room, topic service.Topic[T], change T) {
	if r.closed {
		r.Save(nil)
	} else if len(r.batch.Outbox) == 0 {
		r.After(publishDelay, func() { r.saveDue = r.saveDue || len(r.batch.Outbox) > 0 })
	}
	r.batch.Outbox = append(r.batch.Outbox, topic.Entry(change))
	r.asking.written++
}

// markOutbox returns a function that takes back what is published from now on. Call it within the tick, if at all.
func (r *Room) markOutbox() (unpublish func()) {
	r.records.closeAdditions()
	published := len(r.batch.Outbox)
	return func() {
		r.records.closeAdditions()
		r.batch.Outbox = r.batch.Outbox[:published]
	}
}

// putRecord adds a record, whose lease the room holds, to its next batch.
func (r *Room) putRecord(record service.Record) {
	if r.batch.Records == nil {
		r.batch.Records = map[string]service.Record{}
	}
	r.batch.Records[record.Key] = record
	r.asking.written++
}
