package console

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/account"
	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/fault"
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

// deadline returns the time that Minutes stands for, and Text with that time for the audit record.
func (o order) deadline(label string) (at time.Time, detail string, err error) {
	if o.Minutes < 0 || o.Minutes > maxMinutes {
		return at, "", fault.BadRequest.New("the time must be from 0 to %d minutes", maxMinutes)
	}
	if o.Minutes == 0 {
		return at, o.Text, nil
	}
	at = time.Now().Add(time.Duration(o.Minutes) * time.Minute)
	return at, fmt.Sprintf("%s (%s %s)", o.Text, label, at.UTC().Format("2006-01-02 15:04 MST")), nil
}

func (c *console) kick(ctx context.Context, tx *database.Tx, o order) (deed, error) {
	target, err := c.Accounts.Show(ctx, o.who())
	if err == nil {
		err = directory.Kick(ctx, tx, target.ID, o.Text)
	}
	return deed{target.ID, target.Name, o.Text}, err
}

func (c *console) ban(ctx context.Context, tx *database.Tx, o order) (deed, error) {
	until, detail, err := o.deadline("until")
	if err != nil {
		return deed{}, err
	}
	target, err := c.Accounts.BanIn(ctx, tx, o.who(), account.Ban{Reason: o.Text, Until: until})
	return deed{target.ID, target.Name, detail}, err
}

func (c *console) unban(ctx context.Context, tx *database.Tx, o order) (deed, error) {
	target, err := c.Accounts.UnbanIn(ctx, tx, o.who())
	return deed{TargetID: target.ID, TargetName: target.Name}, err
}

func announce(ctx context.Context, tx *database.Tx, o order) (deed, error) {
	return deed{Detail: o.Text}, directory.Announce(ctx, tx, o.Text, time.Now())
}

func startMaintenance(ctx context.Context, tx *database.Tx, o order) (deed, error) {
	closes, detail, err := o.deadline("players leave at")
	if err == nil {
		err = directory.StartMaintenance(ctx, tx, directory.Maintenance{Message: o.Text, ClosesAt: closes}, time.Now())
	}
	return deed{Detail: detail}, err
}

func endMaintenance(ctx context.Context, tx *database.Tx, _ order) (deed, error) {
	return deed{}, directory.EndMaintenance(ctx, tx)
}
