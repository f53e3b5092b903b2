package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/moderation"
)

// Mute keeps an account out of all chat, and returns it.
func (a Actor) Mute(ctx context.Context, who string, mute moderation.Mute) (account.Details, error) {
	return a.do(ctx, "mute", withTime(mute.Reason, "until", mute.Until), func(tx *database.Tx) (account.Details, error) {
		target, err := a.Accounts.ShowIn(ctx, tx, who)
		if err != nil {
			return target, err
		}
		return target, moderation.SetMute(ctx, tx, target.ID, mute, time.Now())
	})
}

// Unmute lifts an account's mute, and returns the account.
func (a Actor) Unmute(ctx context.Context, who string) (account.Details, error) {
	return a.do(ctx, "unmute", "", func(tx *database.Tx) (account.Details, error) {
		target, err := a.Accounts.ShowIn(ctx, tx, who)
		if err != nil {
			return target, err
		}
		return target, moderation.Unmute(ctx, tx, target.ID)
	})
}

// CloseReport takes a report off the list of open ones, and returns it.
func (a Actor) CloseReport(ctx context.Context, id int64) (report moderation.Report, err error) {
	_, err = a.do(ctx, "close report", fmt.Sprintf("report %d", id), func(tx *database.Tx) (_ account.Details, err error) {
		if report, err = moderation.Close(ctx, tx, id); err != nil {
			return account.Details{}, err
		}
		return a.Accounts.ShowIn(ctx, tx, fmt.Sprintf("id:%d", report.Sender))
	})
	return report, err
}
