package moderation

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/store/database"
)

// FoldRoomReports files the reports that rooms have passed on. It drops those of deleted accounts, and those past the limit.
func FoldRoomReports(ctx context.Context, tx *database.Tx, reports []service.RoomReport) error {
	for _, r := range reports {
		accounts, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM accounts WHERE id IN ($1, $2)`, r.Reporter, r.Sender))
		if err == nil && accounts == 2 {
			err = File(ctx, tx, Report{
				At: time.Now(), Reporter: r.Reporter, ReporterName: wire.CleanText(r.ReporterName), Sender: r.Sender, SenderName: r.SenderName,
				Line:    fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %d %q", r.Room, r.Sender, r.Text))),
				Channel: r.Channel, Text: r.Text, Reason: r.Reason,
			})
		}
		if err != nil && !fault.ListFull.Is(err) {
			return err
		}
	}
	return nil
}
