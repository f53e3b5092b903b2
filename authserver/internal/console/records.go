package console

import (
	"context"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

type keyPage[T any] struct {
	Items []T `json:"items"`
	// Next is the After of the next page, or empty.
	Next string `json:"next"`
}

type recordOrder struct {
	Key string `json:"key"`
	savetext.Mending
}

type deliveryOrder struct {
	characterOrder
	Value string `json:"value"`
}

type waitingDeliveries struct {
	Count  int                `json:"count"`
	Oldest []deliveries.Shown `json:"oldest,omitempty"`
}

func (c *console) addRecords() {
	forStaff(c, "records", func(ctx context.Context, _ caller, wanted service.RecordRange) (page keyPage[records.Shown], err error) {
		page.Items, page.Next, err = records.ShowPage(ctx, c.DB, wanted)
		return page, err
	})
	forStaff(c, "counters", func(ctx context.Context, _ caller, wanted service.RecordRange) (page keyPage[records.Counter], err error) {
		page.Items, page.Next, err = records.ShowCounters(ctx, c.DB, wanted)
		return page, err
	})
	forStaff(c, "record", func(ctx context.Context, _ caller, wanted service.RecordArgs) (records.Shown, error) {
		return records.Show(ctx, c.DB, wanted.Key)
	})
	forStaff(c, "mend_record", func(ctx context.Context, from caller, o recordOrder) (audit.RecordChange, error) {
		return c.actor(from).MendRecord(ctx, o.Key, o.Mending)
	})
	forStaff(c, "deliveries", func(ctx context.Context, _ caller, o characterOrder) (waiting waitingDeliveries, err error) {
		if waiting.Count, err = deliveries.Count(ctx, c.DB, o.Character); err == nil {
			waiting.Oldest, err = deliveries.Show(ctx, c.DB, o.Character, service.DeliveriesInPage)
		}
		return waiting, err
	})
	forStaff(c, "deliver", func(ctx context.Context, from caller, o deliveryOrder) (audit.CharacterChange, error) {
		return c.actor(from).Deliver(ctx, o.who(), strings.TrimSpace(o.Value))
	})
}
