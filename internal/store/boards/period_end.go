package boards

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// settleTime is how long a period still takes scores after a room first asks for its end.
	// It counts from then, so that the scores which an outage held up can arrive.
	settleTime = 30 * time.Second
	// offerTime is how long a room has to handle an end before another may try.
	offerTime = 30 * time.Second
	// longestWait bounds how late rooms learn of a changed schedule, or of a period whose only scores came late.
	longestWait = 10 * time.Minute
	// arrivalTime is what a score of a period's last moment takes to be stored.
	arrivalTime = 3 * time.Second
)

// NextEnd offers the oldest period that has ended and is not handled. It offers the
// same one, under the same turn, until a change says that it is handled.
func NextEnd(ctx context.Context, db *database.DB, request service.PeriodEndRequest, now time.Time) (end service.PeriodEnd, err error) {
	b, _, err := findBoard(ctx, db, request.Board)
	if err != nil {
		return end, err
	}
	period, err := unhandled(ctx, db, b, now)
	offered := false
	if err == nil && period.id != 0 && period.dueAt <= now.UnixMicro() {
		err = db.Tx(ctx, func(tx *database.Tx) (err error) {
			period, offered, err = offer(ctx, tx, b, now)
			return err
		})
	}
	switch end.Wait = longestWait; {
	case period.id != 0:
		end.Wait = min(end.Wait, time.UnixMicro(period.dueAt).Sub(now))
	case b.Every != 0:
		end.Wait = min(end.Wait, time.Unix(b.PeriodAt(now.Add(-arrivalTime), 0).EndsAt, 0).Add(arrivalTime).Sub(now))
	}
	if err != nil || !offered {
		return end, err
	}
	end.ID, end.Turn = period.id, period.turn
	end.Standings, err = readPeriod(ctx, db, b, period, service.BoardQuery{Count: min(request.Ranks, service.MaxPrizeRanks)}, now)
	return end, err
}

const hasEnded = ` AND NOT handled AND ends_at > 0 AND ends_at <= $3`

func unhandled(ctx context.Context, q database.Querier, b service.Board, now time.Time) (storedPeriod, error) {
	return scanPeriod(q.QueryRow(ctx, selectPeriods+hasEnded+` ORDER BY turn = 0, ends_at LIMIT 1`, b.Name, lowestFirst(b), now.UnixMicro()))
}

func offer(ctx context.Context, tx *database.Tx, b service.Board, now time.Time) (period storedPeriod, offered bool, err error) {
	if err = lock(ctx, tx); err == nil {
		_, err = tx.Exec(ctx, `UPDATE board_periods SET due_at = $4 WHERE board = $1 AND lowest_first = $2 AND due_at = 0`+hasEnded,
			b.Name, lowestFirst(b), now.UnixMicro(), now.Add(settleTime).UnixMicro())
	}
	if err == nil {
		period, err = unhandled(ctx, tx, b, now)
	}
	if err != nil || period.id == 0 || period.dueAt > now.UnixMicro() {
		return period, false, err
	}
	period.dueAt = now.Add(offerTime).UnixMicro()
	err = tx.QueryRow(ctx, `UPDATE board_periods SET due_at = $2,
		turn = CASE turn WHEN 0 THEN (SELECT max(turn) + 1 FROM board_periods WHERE board = $3) ELSE turn END
		WHERE id = $1 RETURNING turn`, period.id, period.dueAt, b.Name).Scan(&period.turn)
	return period, true, err
}
