package gameserver

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Records is what the rooms of all servers share: Dictionaries under keys, and counters.
// A key is text of up to 256 bytes that does not start with @, such as "guilds/7".
//
// No method blocks. Each calls its done function once, in a later tick, by when a player may
// have left: see [Entity.IsRemoved]. A failure is an [*Error]. A read sees all that this room changed before it.
type Records struct {
	room *Room
	// queues has, for each key, the updates that wait for it, oldest first.
	queues  map[string][]*update
	waiting map[*update]struct{}
	updates int64
	// granted has the keys of the grant that is being used. Who waits for them may yet share it.
	granted []string

	additions map[string]openAddition
}

// Records returns the room's way to records and counters.
func (r *Room) Records() *Records {
	if r.records == nil {
		r.records = &Records{room: r, queues: map[string][]*update{}, waiting: map[*update]struct{}{}, additions: map[string]openAddition{}}
	}
	return r.records
}

// Record is a copy of one record. Changing it has an effect only inside [Records.Update] or [Records.UpdateMany].
type Record struct {
	// Key is the record's name.
	Key string
	// Version counts the record's changes. It is zero for a record that does not exist.
	Version int64
	// IsPublic lets every logged-in client read the record.
	IsPublic bool

	value Raw
}

func recordOf(stored service.Record) *Record {
	return &Record{Key: stored.Key, Version: stored.Version, IsPublic: stored.Public, value: stored.Value}
}

// Decode decodes the record into a struct or a map. It leaves into alone if the record does not exist.
func (r *Record) Decode(into any) error {
	if len(r.value) == 0 {
		return nil
	}
	if err := variant.Unmarshal(r.value, into); err != nil {
		return fmt.Errorf("the record %q: %w", r.Key, err)
	}
	return nil
}

// Set replaces the record's value with a struct or a map. Nil, or an empty map, deletes the record.
// Over 256 KiB it fails with "record_too_large", so call it before you change any player.
func (r *Record) Set(value any) error {
	encoded, entries, err := encodeDictionary(value)
	switch {
	case err != nil:
		return fmt.Errorf("the record %q: %w", r.Key, err)
	case len(encoded) > service.MaxRecord:
		return refuse(fault.RecordTooLarge, "the record %q would have %d bytes, and the limit is %d; spread it over more records", r.Key, len(encoded), service.MaxRecord)
	case entries == 0:
		encoded = nil
	}
	r.value = encoded
	return nil
}

// encodeDictionary takes nil for an empty Dictionary.
func encodeDictionary(value any) (encoded Raw, entries int, err error) {
	if value == nil {
		value = map[string]any{}
	}
	if encoded, err = variant.Marshal(value); err == nil {
		entries, err = variant.CountEntries(encoded)
	}
	return encoded, entries, err
}

// Read gets a record as it is stored. It takes no lease, so never base a change on it: use [Records.Update].
func (rs *Records) Read(key string, done func(*Record, error)) {
	if err := service.CheckRecordKey(key); err != nil {
		rs.room.soon(func() { done(nil, errorOf(err)) })
		return
	}
	ask(rs.room, service.ReadRecord, key, func(stored service.Record, err error) {
		if err != nil {
			done(nil, err)
			return
		}
		done(recordOf(stored), nil)
	})
}

// List gets a page of the records whose keys start with prefix, in the order of their keys' bytes.
// After is empty for the first page, and then the next of the page before, which is empty on the last.
// A page has at most limit records, which is up to 100, or 100 if it is zero. Large records make it shorter.
func (rs *Records) List(prefix, after string, limit int, done func(page []*Record, next string, err error)) {
	wanted := service.RecordRange{Prefix: prefix, After: after, Limit: limit}
	if err := wanted.Check(); err != nil {
		rs.room.soon(func() { done(nil, "", errorOf(err)) })
		return
	}
	ask(rs.room, service.ListRecords, wanted, func(page service.RecordPage, err error) {
		var listed []*Record
		for _, stored := range page.Records {
			listed = append(listed, recordOf(stored))
		}
		done(listed, page.Next, err)
	})
}

// Delete deletes a record, if it exists. Done may be nil.
func (rs *Records) Delete(key string, done func(error)) {
	rs.Update(key, func(record *Record) error { return record.Set(nil) }, done)
}

// SetPublic lets every logged-in client read a record, or stops that. It fails
// with "record_not_found" if the record does not exist. Done may be nil.
func (rs *Records) SetPublic(key string, isPublic bool, done func(error)) {
	rs.Update(key, func(record *Record) error {
		if record.IsPublic = isPublic; record.Version == 0 {
			return refuse(fault.RecordNotFound, "there is no record %q; update it first", key)
		}
		return nil
	}, done)
}
