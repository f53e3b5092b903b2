package script

import (
	"github.com/tickhall/tickhall/gameserver"
)

// addRecords serves TickhallRecords, and hands deliveries to the scripts.
func addRecords(s *Session) {
	type record = gameserver.Record
	records := s.Room.Records()
	resume := func(ticket int64) func(error) { return func(err error) { s.Resume(ticket, nil, err) } }
	s.Serve("read_record", func(ticket int64, key string) {
		records.Read(key, func(read *record, err error) { s.Resume(ticket, valueOf(read), err) })
	})
	s.Serve("list_records", func(ticket int64, prefix, after string, limit int) {
		records.List(prefix, after, limit, func(page []*record, next string, err error) {
			listed := []map[string]any{}
			for _, r := range page {
				listed = append(listed, map[string]any{"key": r.Key, "value": valueOf(r), "version": r.Version, "is_public": r.IsPublic})
			}
			s.Resume(ticket, map[string]any{"records": listed, "next": next}, err)
		})
	})
	s.Serve("update_records", func(ticket, change int64, keys []string, makePublic bool) {
		records.UpdateMany(keys, func(held []*record) error { return s.changeRecords(change, held, makePublic) }, resume(ticket))
	})
	s.Serve("delete_record", func(ticket int64, key string) { records.Delete(key, resume(ticket)) })
	s.Serve("set_record_public", func(ticket int64, key string, isPublic bool) { records.SetPublic(key, isPublic, resume(ticket)) })
	s.Serve("add_to_counter", records.Add)
	s.Serve("read_counter", func(ticket int64, key string) {
		records.Count(key, func(count int64, err error) { s.Resume(ticket, count, err) })
	})

	s.Serve("deliver", func(sender, character int64, name string, value gameserver.Raw) error {
		to := gameserver.Recipient{Character: character, Name: name}
		if p := s.player(sender); p != nil {
			return p.Deliver(to, value)
		}
		return records.Deliver(to, value)
	})
	s.Serve("check_deliveries", (*gameserver.Player).CheckDeliveries)
	s.OnOpen(func() {
		if s.HasHook("_on_delivery") {
			s.Room.OnDelivery(s.offerDelivery)
		}
	})
}

// valueOf returns a Dictionary, which is empty for a record that does not exist.
func valueOf(record *gameserver.Record) any {
	var value gameserver.Raw
	if record == nil || record.Decode(&value) != nil || len(value) == 0 {
		return map[string]any{}
	}
	return value
}

// changeRecords runs a script's function. Godot has checked the values by the time that it answers.
func (s *Session) changeRecords(change int64, held []*gameserver.Record, makePublic bool) error {
	values := make([]any, len(held))
	for i, record := range held {
		values[i] = valueOf(record)
	}
	changed := Ask[struct {
		Failure failure
		Values  [][]byte
	}](s, "change_records", change, values)
	for i, value := range changed.Values {
		if err := held[i].Set(gameserver.Raw(value)); err != nil {
			// The script's changes to players count by now, and must not be stored alone.
			s.fail(err)
		}
		held[i].IsPublic = held[i].IsPublic || makePublic
	}
	return changed.Failure.err()
}

func (s *Session) offerDelivery(p *gameserver.Player, delivery *gameserver.Delivery) bool {
	var value gameserver.Raw
	return delivery.Decode(&value) == nil && Ask[bool](s, "delivery", p, map[string]any{
		"value": value, "sender": delivery.Sender, "sender_name": delivery.SenderName,
		"sent_at": float64(delivery.SentAt.UnixMicro()) / 1e6, "returned": delivery.Returned,
	})
}
