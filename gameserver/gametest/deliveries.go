package gametest

import (
	"context"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// deliveryStore is a store's deliveries, by character. A character exists once its name has joined.
type deliveryStore struct {
	waiting  map[int64][]service.Delivery
	watchers map[int64]func()
	lastID   int64
}

func addDeliveries(s *store) {
	s.deliveries = deliveryStore{waiting: map[int64][]service.Delivery{}, watchers: map[int64]func(){}}
	fold(s, service.Dispatches, s.dispatch)
	service.ListDeliveries.Handle(s.mux, func(_ context.Context, wanted service.DeliveryRange) (page []service.Delivery, _ error) {
		for _, delivery := range s.deliveries.waiting[wanted.Character] {
			if delivery.ID > wanted.After && len(page) < service.DeliveriesInPage {
				page = append(page, delivery)
			}
		}
		return page, nil
	})
}

func (s *store) dispatch(sent service.Dispatch) {
	d := &s.deliveries
	d.lastID++
	delivery, to := service.Delivery{ID: d.lastID, Sender: sent.Sender, Value: sent.Value, SentAt: sent.SentAt}, int64(0)
	for name, id := range s.characters {
		if strings.EqualFold(name, sent.Name) || sent.Name == "" && id == sent.To {
			to = id
		}
		if id == sent.Sender {
			delivery.SenderName = name
		}
	}
	switch {
	case to == 0:
		to, delivery.Returned = sent.Sender, fault.CharacterNotFound.Code
	case sent.Sender != 0 && len(d.waiting[to]) >= service.MaxDeliveries:
		to, delivery.Returned = sent.Sender, fault.DeliveriesFull.Code
	}
	d.waiting[to] = append(d.waiting[to], delivery)
	if arrived := d.watchers[to]; arrived != nil {
		arrived()
	}
}

// WatchDeliveries keeps a watcher until the character's next stay, since one who has left takes no notice.
func (l *ledger) WatchDeliveries(_ context.Context, character int64, arrived func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.deliveries.watchers[character] = arrived
}

func (d *deliveryStore) commit(batch seat.Batch) {
	for _, taken := range batch.Taken {
		for character, waiting := range d.waiting {
			d.waiting[character] = slices.DeleteFunc(waiting, func(delivery service.Delivery) bool { return slices.Contains(taken, delivery.ID) })
		}
	}
}
