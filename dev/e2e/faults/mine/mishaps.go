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
		hang(spin)
		room.Log().Info("the handler woke")
		room.Save(nil)
		return nil
	})
	gameserver.Listen(room, "hoard", func(p *gameserver.Player, bytes int) error {
		*gameserver.Saved(p, "hoard", "") += strings.Repeat("x", bytes)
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

// hang outlasts the watchdog, and then lets the room's goroutine go on.
func hang(spin bool) {
	for until := time.Now().Add(HangTime); time.Now().Before(until); {
		if !spin {
			time.Sleep(time.Second)
		}
	}
}

const (
	// HangTime is how long the message "hang" takes.
	HangTime = 8 * time.Second
	// Prize is the digs that the message "win" brings, once slow work has ended.
	Prize = 100
)

func askJury(ctx context.Context) (int64, error) {
	select {
	case <-time.After(500 * time.Millisecond):
		return Prize, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
