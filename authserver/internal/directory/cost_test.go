package directory_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	playersPerRoom = 50
	roomsPerServer = 20
)

// crowd puts that many players into full rooms of one level, and returns a server with its rooms.
func crowd(f *fixture, players int) (last *server) {
	const firstID = 1_000_000
	exec := func(query string, args ...any) {
		_, err := f.db.Exec(f.Context(), query, args...)
		f.ok(err)
	}
	exec(`INSERT INTO accounts (id, name, name_key, device_key, created_at, seen_at)
		SELECT n, n, n, '', 0, 0 FROM generate_series($1::bigint, $2) n`, firstID, firstID+players)
	exec(`INSERT INTO saves (account_id, data, saved_at) SELECT id, $1, 1 FROM accounts`, []byte(strings.Repeat("x", 1<<10)))
	for room := range players / playersPerRoom {
		if room%roomsPerServer == 0 {
			last = f.server(fmt.Sprint("server-", room))
			last.Levels = []service.Level{{Name: "town", Capacity: playersPerRoom}}
			last.beat()
		}
		id, first := fmt.Sprint("room-", room), firstID+room*playersPerRoom
		exec(`INSERT INTO rooms (id, server_id, level, name, host_account, game_version, private, capacity, settings, created_at)
			VALUES ($1, $2, 'town', 'town', 0, '', FALSE, $3, '', $4)`, id, last.Server, playersPerRoom, f.now().UnixMicro())
		exec(`INSERT INTO leases (account_id, epoch, holder, claim, room_id) SELECT n, 1, $3, n, $4 FROM generate_series($1::bigint, $2) n`,
			first, first+playersPerRoom-1, last.Incarnation, id)
		if last.Rooms = append(last.Rooms, service.RoomStatus{ID: id, Players: playersPerRoom}); len(last.Rooms) == roomsPerServer {
			last.beat()
		}
	}
	exec(`ANALYZE`)
	return last
}

// BenchmarkCost gives what each call costs on Postgres, one at a time, with few and with many players online.
func BenchmarkCost(b *testing.B) {
	for _, players := range []int{1_000, 100_000} {
		f := newFixture(b, dbtest.Migrated(b, database.Location{URL: testkit.Postgres(b)}), directory.Config{})
		s, ada := crowd(f, players), f.player()
		measure := func(name string, call func(round int64)) {
			var round int64
			b.Run(fmt.Sprintf("%s/%d_online", name, players), func(inner *testing.B) {
				f.TB = inner
				defer func() { f.TB = b }()
				for inner.Loop() {
					round++
					call(round)
				}
			})
		}

		measure("heartbeat", func(round int64) {
			s.Rooms[0].Players = playersPerRoom - int(round%2)
			s.beat()
		})
		s.Rooms[0].Players = playersPerRoom
		s.beat()

		measure("join_redeem_leave", func(round int64) {
			ticket := ada.join("town")
			host := &server{f: f}
			f.ok(f.db.QueryRow(f.Context(), `SELECT incarnation FROM servers WHERE id = $1`, ticket.Server).Scan(&host.Incarnation))
			f.ok(f.write("ada's room", host.admit(ticket).leaves(round, "x")))
			_, err := f.db.Exec(f.Context(), `DELETE FROM tickets`) // The clock stands still, so none would expire.
			f.ok(err)
		})

		seated, err := f.places.Players(f.Context(), s.Rooms[0].ID)
		f.ok(err)
		save := &service.Save{Data: make([]byte, 1<<10), Level: "town"}
		_, _ = rand.Read(save.Data) // It never fails.
		measure("save_50_players", func(round int64) {
			var entries []service.Entry
			for _, p := range seated {
				entries = append(entries, service.Entry{Account: p.Account, Epoch: 1, Sequence: round, Save: save})
			}
			f.ok(f.write("full room", entries...))
		})
	}
}
