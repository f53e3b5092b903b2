package gameserver_test

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/watchdog"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

type ledgerFunc func(seat.Batch)

func (f ledgerFunc) Commit(batch seat.Batch) { f(batch) }

type silentConn struct{ seat.Conn }

func (silentConn) Next() *seat.Input    { return nil }
func (silentConn) Welcome(wire.Welcome) {}
func (silentConn) Behind() bool         { return true }
func (silentConn) Flush(int64, []byte)  {}
func (silentConn) End(*fault.Error)     {}

// hosted returns a room with one silent player on the way in, for what gametest gives no hold on.
func hosted(t *testing.T, game func(*gameserver.Room), saveInterval time.Duration, ledger ledgerFunc) seat.GameRoom {
	plain, err := level.Load("testdata/plain.level.json", 0)
	testkit.Must(t, err)
	arena, err := motion.NewArena(plain)
	testkit.Must(t, err)
	room := gameserver.NewRoomFactory(game, arena)(seat.Setup{
		Capacity: 1, Level: plain, Arena: arena, Ledger: ledger, Log: slog.New(slog.DiscardHandler),
		Now: func() int64 { return time.Now().UnixMicro() }, Watchdog: watchdog.New(5 * time.Second),
		Limits: seat.Limits{SaveInterval: saveInterval, LoadTimeout: time.Hour, EmptyRoomTimeout: time.Hour, MaxSave: 8 << 20},
	})
	room.Admit(seat.Arrival{Conn: silentConn{}, Account: 1})
	return room
}

func TestCodeThatWakesAsItsRoomIsEndedStoresNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		saves, released := 0, 0
		hosted(t, func(room *gameserver.Room) {
			room.OnJoin(func(p *gameserver.Player) {
				cancelled := make(chan struct{})
				gameserver.Go(room, func(ctx context.Context) (int, error) {
					<-ctx.Done()
					close(cancelled)
					return 0, nil
				}, nil)
				<-cancelled
				walletOf(p).Gold++
				room.Save(nil)
			})
		}, time.Hour, func(batch seat.Batch) {
			if len(batch.Release) > 0 {
				synctest.Wait() // The room's goroutine finishes its tick before the lease is let go.
			}
			saves, released = saves+len(batch.Saves), released+len(batch.Release)
		}).Run()
		expect(t, "saves", saves, 0)
		expect(t, "released leases", released, 1)
	})
}

func TestLargeSavesAreStoredOnceInEverySaveInterval(t *testing.T) {
	batches := 0
	ended := hosted(t, func(room *gameserver.Room) {
		room.OnJoin(func(p *gameserver.Player) {
			gameserver.Saved(p, "map", make([]byte, 2<<20))
			room.OnTick(func() { walletOf(p).Gold++ })
		})
	}, 4*gameserver.TickInterval, func(seat.Batch) { batches++ }).Step(20)
	expect(t, "whether the room goes on", ended == nil, true)
	expect(t, "batches", batches, 5)
}
