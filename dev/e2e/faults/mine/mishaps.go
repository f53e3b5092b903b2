package mine

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// addMishaps adds the messages by which one player makes trouble for a room.
func addMishaps(room *gameserver.Room) {
	gameserver.Listen(room, "hang", func(p *gameserver.Player, spin bool) error {
		// Half of a trade, which must never be stored.
		wallet(p).Gold += 1000
		hang(room, spin)
		room.Log().Info("the handler woke")
		room.Save(nil)
		return nil
	})
	gameserver.Listen(room, "hoard", func(p *gameserver.Player, bytes int) error {
		*gameserver.Saved(p, "hoard", "") += strings.Repeat("x", bytes)
		return nil
	})
	gameserver.Listen(room, "retire", func(p *gameserver.Player, _ any) error {
		p.Kick("farewell")
		room.After(2*gameserver.TickInterval, func() { wallet(p).Gold += 1000 })
		return nil
	})
	gameserver.Listen(room, "win", func(p *gameserver.Player, _ any) error {
		room.Save(func() { p.Send("won", nil) })
		gameserver.Go(room, askJury, func(digs int64, _ error) {
			wallet(p).Digs += digs
			wallet(p).Gold += digs * Yield
		})
		room.Close("the match is over")
		return nil
	})
}

// hang lets the room's goroutine go on just as the watchdog ends the room.
func hang(room *gameserver.Room, spin bool) {
	woken, wake := context.WithCancel(context.Background())
	gameserver.Go(room, func(ctx context.Context) (any, error) {
		defer wake()
		<-ctx.Done()
		return nil, ctx.Err()
	}, nil)
	for spin && woken.Err() == nil {
		continue
	}
	<-woken.Done()
}

// Prize is the digs that the message "win" brings, once slow work has ended.
const Prize = 100

func askJury(ctx context.Context) (int64, error) {
	select {
	case <-time.After(500 * time.Millisecond):
		return Prize, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
