package audit

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/maintenance"
	"github.com/tickhall/tickhall/internal/store/notices"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// Kick ends an account's play. Here and below, who is a name or "id:42".
func (a Actor) Kick(ctx context.Context, who, reason string) error {
	_, err := a.do(ctx, "kick", reason, func(tx *database.Tx) (account.Details, error) {
		target, err := a.Accounts.ShowIn(ctx, tx, who)
		if err = cmp.Or(err, notices.CheckText(reason)); err != nil {
			return target, err
		}
		return target, saves.EndPlay(ctx, tx, target.ID, fault.Kicked.New("%s", reason))
	})
	return err
}

// Ban bans an account, and returns it.
func (a Actor) Ban(ctx context.Context, who string, ban account.Ban) (account.Details, error) {
	return a.do(ctx, "ban", withTime(ban.Reason, "until", ban.Until), func(tx *database.Tx) (account.Details, error) {
		return a.Accounts.Ban(ctx, tx, who, ban)
	})
}

// Unban lifts an account's ban, and returns the account.
func (a Actor) Unban(ctx context.Context, who string) (account.Details, error) {
	return a.do(ctx, "unban", "", func(tx *database.Tx) (account.Details, error) { return a.Accounts.Unban(ctx, tx, who) })
}

// Announce shows a text to everyone who is playing.
func (a Actor) Announce(ctx context.Context, text string) error {
	return a.doToAll(ctx, "announce", text, func(tx *database.Tx) error { return notices.Announce(ctx, tx, text, time.Now()) })
}

// StartMaintenance warns those who play and turns newcomers away.
func (a Actor) StartMaintenance(ctx context.Context, plan maintenance.Plan) error {
	return a.doToAll(ctx, "start maintenance", withTime(plan.Message, "players leave at", plan.ClosesAt), func(tx *database.Tx) error {
		return maintenance.Start(ctx, tx, plan, time.Now())
	})
}

// EndMaintenance lets everyone join again.
func (a Actor) EndMaintenance(ctx context.Context) error {
	return a.doToAll(ctx, "end maintenance", "", func(tx *database.Tx) error { return maintenance.End(ctx, tx) })
}

func withTime(text, label string, at time.Time) string {
	if at.IsZero() {
		return text
	}
	return fmt.Sprintf("%s (%s %s)", text, label, at.UTC().Format("2006-01-02 15:04 MST"))
}
