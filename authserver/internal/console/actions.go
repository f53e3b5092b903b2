package console

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/maintenance"
)

const maxMinutes = 10 * 365 * 24 * 60

// order holds the arguments of any action.
type order struct {
	Account int64  `json:"account"`
	Text    string `json:"text"`
	// Minutes is the time until a ban ends, or until maintenance sends players away. Zero means never.
	Minutes int64 `json:"minutes"`
}

func (o order) who() string { return fmt.Sprintf("id:%d", o.Account) }

func (o order) deadline() time.Time {
	if o.Minutes == 0 {
		return time.Time{}
	}
	return time.Now().Add(time.Duration(o.Minutes) * time.Minute)
}

func (c *console) actor(from caller) audit.Actor {
	return audit.Actor{DB: c.DB, Accounts: c.Accounts, ID: from.ID, Name: from.Name, Address: from.address}
}

func (c *console) addAction(name string, act func(context.Context, audit.Actor, order) error) {
	forStaff(c, name, func(ctx context.Context, from caller, o order) (service.Empty, error) {
		if o.Minutes < 0 || o.Minutes > maxMinutes {
			return service.Empty{}, fault.BadRequest.New("the time must be from 0 to %d minutes", maxMinutes)
		}
		return service.Empty{}, act(ctx, c.actor(from), o)
	})
}

func (c *console) addActions() {
	c.addAction("kick", func(ctx context.Context, staff audit.Actor, o order) error { return staff.Kick(ctx, o.who(), o.Text) })
	c.addAction("ban", func(ctx context.Context, staff audit.Actor, o order) error {
		_, err := staff.Ban(ctx, o.who(), account.Ban{Reason: o.Text, Until: o.deadline()})
		return err
	})
	c.addAction("unban", func(ctx context.Context, staff audit.Actor, o order) error {
		_, err := staff.Unban(ctx, o.who())
		return err
	})
	c.addAction("announce", func(ctx context.Context, staff audit.Actor, o order) error { return staff.Announce(ctx, o.Text) })
	c.addAction("start_maintenance", func(ctx context.Context, staff audit.Actor, o order) error {
		return staff.StartMaintenance(ctx, maintenance.Plan{Message: o.Text, ClosesAt: o.deadline()})
	})
	c.addAction("end_maintenance", func(ctx context.Context, staff audit.Actor, _ order) error { return staff.EndMaintenance(ctx) })
}
