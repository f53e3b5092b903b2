package uplink

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// deliveriesPoll is how soon a player hears of a delivery. One call serves all of a server's players.
const deliveriesPoll = 200 * time.Millisecond

// WatchDeliveries implements seat.Records.
func (l *Ledger) WatchDeliveries(ctx context.Context, character int64, arrived func()) {
	u, watcher := l.uplink, &arrived
	u.mu.Lock()
	defer u.mu.Unlock()
	u.recipients[character] = watcher
	u.watching.Raise()
	context.AfterFunc(ctx, func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		// The character's next stay may have begun.
		if u.recipients[character] == watcher {
			delete(u.recipients, character)
		}
	})
}

// followDeliveries asks for news only while some room takes deliveries.
func (u *Uplink) followDeliveries() {
	cursor := service.DeliveryCursor{Process: u.process}
	for {
		select {
		case <-u.watching:
		case <-u.life.Done():
			return
		}
		for u.hasRecipients() && pause(u.life, deliveriesPoll) {
			ctx, cancel := context.WithTimeout(u.life, claimTimeout)
			news, err := service.NewDeliveries.Do(ctx, u.config.Client, cursor)
			cancel()
			if err != nil {
				continue
			}
			cursor.After = news.Latest
			for _, character := range news.Characters {
				u.mu.Lock()
				arrived := u.recipients[character]
				u.mu.Unlock()
				if arrived != nil {
					(*arrived)()
				}
			}
		}
	}
}

func (u *Uplink) hasRecipients() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return len(u.recipients) > 0
}
