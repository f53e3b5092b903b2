package console

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/moderation"
)

const reportPageSize = 50

type reportFilter struct {
	// Before is a report's id, and Account that of who sent the line. Zero means any.
	Before  int64 `json:"before"`
	Account int64 `json:"account"`
	Closed  bool  `json:"closed"`
}

type reportPage struct {
	Reports []moderation.Report `json:"reports,omitempty"`
	// Older is the Before of the next page, or zero.
	Older int64 `json:"older"`
	// Mute is that of the filter's account.
	Mute *moderation.Mute `json:"mute"`
}

type oneReport struct {
	Report int64 `json:"report"`
}

func (c *console) addReports() {
	forStaff(c, "reports", c.listReports)
	forStaff(c, "close_report", func(ctx context.Context, from caller, which oneReport) (moderation.Report, error) {
		return c.actor(from).CloseReport(ctx, which.Report)
	})
	c.addAction("mute", func(ctx context.Context, staff audit.Actor, o order) error {
		_, err := staff.Mute(ctx, o.who(), moderation.Mute{Reason: o.Text, Until: o.deadline()})
		return err
	})
	c.addAction("unmute", func(ctx context.Context, staff audit.Actor, o order) error {
		_, err := staff.Unmute(ctx, o.who())
		return err
	})
}

func (c *console) listReports(ctx context.Context, _ caller, filter reportFilter) (page reportPage, err error) {
	if page.Mute, err = moderation.MuteOf(ctx, c.DB, filter.Account, time.Now()); err != nil {
		return page, err
	}
	page.Reports, err = moderation.Reports(ctx, c.DB, moderation.Filter{
		Sender: filter.Account, Before: filter.Before, WithClosed: filter.Closed, Limit: reportPageSize + 1,
	})
	if len(page.Reports) > reportPageSize {
		page.Reports, page.Older = page.Reports[:reportPageSize], page.Reports[reportPageSize-1].ID
	}
	return page, err
}
