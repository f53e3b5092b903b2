package uplink_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/records"
)

// take waits for the lease of the record "bank", for up to a limit.
func take(ledger *uplink.Ledger, limit time.Duration) (value string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	ended := make(chan struct{})
	ledger.TakeRecords(ctx, []string{"bank"}, func(taken []service.Record, failure error) {
		if err = failure; err == nil {
			value = string(taken[0].Value)
		}
		close(ended)
	})
	<-ended
	return value, err
}

func put(ledger *uplink.Ledger, value string, with seat.Batch) <-chan error {
	stored := make(chan error, 1)
	with.Records, with.ReleaseRecords = map[string]service.Record{"bank": {Value: []byte(value), Version: 1}}, []string{"bank"}
	with.Stored = func(err error) { stored <- err }
	ledger.Commit(with)
	return stored
}

func TestTwoRoomsThatWantTwoRecordsInOppositeOrdersBothFinish(t *testing.T) {
	inEachWorld(t, func(w *world) {
		const shifts = 30
		game := w.openBank()
		var players sync.WaitGroup
		for vault, level := range levels {
			ticket, err := service.Join.Do(w.Context(), w.gateway, service.JoinRequest{Token: w.guest(), Level: level})
			w.ok(err)
			window, err := client.Dial(w.Context(), ticket.URL, ticket.Ticket, client.Options{Dialer: game.dialer()})
			w.ok(err)
			players.Go(func() {
				defer window.Close()
				for range shifts {
					_ = window.Send("shift", errand{Vault: vault, Amount: 1 + vault}) // The count below shows a failure.
					time.Sleep(50 * time.Millisecond)
				}
				time.Sleep(time.Second)
			})
		}
		players.Wait()
		stored, err := records.Read(w.Context(), game.db, vaultKey(0, 0))
		if total, _ := game.guildGold(0); err != nil || stored.Version != 2*shifts || total != 0 {
			w.Errorf("%d of %d shifts are stored, and the gold is off by %d (%v)", stored.Version, 2*shifts, total, err)
		}
	})
}

func TestABatchHasOneEntryForAllItsAdditionsToACounter(t *testing.T) {
	inEachWorld(t, func(w *world) {
		game := w.openBank()
		ticket, err := service.Join.Do(w.Context(), w.gateway, service.JoinRequest{Token: w.guest(), Level: levels[0]})
		w.ok(err)
		window, err := client.Dial(w.Context(), ticket.URL, ticket.Ticket, client.Options{Dialer: game.dialer()})
		w.ok(err)
		defer window.Close()
		const batches = 2
		for range batches {
			for range 10 {
				w.ok(window.Send("tax", errand{Amount: 3}))
			}
			time.Sleep(3 * time.Second)
		}
		var nextID int64
		w.ok(game.db.Tx(w.Context(), func(tx *database.Tx) (err error) {
			nextID, err = tx.TakeID(w.Context(), "outbox")
			return err
		}))
		if total, err := game.guildGold(0); err != nil || total != 30*batches || nextID-1 != batches {
			w.Errorf("%d entries made a count of %d (%v)", nextID-1, total, err)
		}
	})
}

func TestASilentServersRecordIsTakenOverAndItsWholeBatchRefused(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b, token := w.server("a", "town"), w.server("b", "cave"), w.guest()
		ada := a.admit(token, "town")
		old, lost := a.ledger(ada)
		next, _ := b.ledger()
		_, err := take(old, time.Second)
		w.ok(err)
		_, err = take(next, 30*time.Second)
		w.refused(err, fault.RecordBusy)

		a.network.setCut(true)
		refused := put(old, "old", seat.Batch{Saves: map[int64]service.Save{ada.Player.ID: {Data: []byte("paid")}}})
		_, err = take(next, 15*time.Second)
		w.ok(err)
		w.ok(within(w, time.Second, put(next, "new", seat.Batch{})))
		a.network.setCut(false)
		w.refused(within(w, time.Second, refused), fault.LeaseLost)
		_ = within(w, time.Second, lost) // Only its coming matters.
		b.admitWithSave(token, "cave", "", time.Second)
		if value, err := take(next, time.Second); err != nil || value != "new" {
			w.Errorf("the record is %q (%v)", value, err)
		}
	})
}

func TestARecordIsFreedAfterALateGrantAndWhenItsRoomEnds(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a := w.server("a", "town")
		first, _ := a.ledger()
		second, _ := a.ledger()
		a.network.once(service.TakeRecords.Name, mishap{echo: 5 * time.Second})
		_, err := take(first, time.Second)
		w.ok(err)
		w.ok(first.Close(w.Context()))
		time.Sleep(5*time.Second + time.Millisecond)
		_, err = take(second, 3*time.Second)
		w.ok(err)
	})
}

func TestAClaimThatLandsAfterItsServerWasForgottenIsSweptAway(t *testing.T) {
	inEachWorld(t, func(w *world) {
		ledger, _ := w.server("a", "town").ledger()
		_, err := take(ledger, time.Second)
		w.ok(err)
		db := dbtest.Open(w, database.Location(w.database))
		_, err = records.Take(w.Context(), db, service.RecordClaim{Process: service.Process{Incarnation: "gone"}, Claim: 1, Keys: []string{"vault"}}, time.Now(), nil)
		w.ok(err)
		time.Sleep(sweepTime)
		if left, err := database.All(w.Context(), db, database.Column[string], `SELECT key FROM record_leases`); err != nil || !slices.Equal(left, []string{"bank"}) {
			w.Errorf("the leases of %q are left (%v)", left, err)
		}
	})
}

func TestAnAuthserverThatKnowsOnlySavesGetsNoPartOfASharedBatch(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a := w.server("a", "town")
		ada := a.admit(w.guest(), "town")
		ledger, _ := a.ledger(ada)
		a.network.setFate(func(call string) mishap {
			if call == service.WriteSaves.Name {
				w.Error("a delivery was taken by a call that 0.1.0 answers")
			}
			return mishap{}
		})
		stored := make(chan error, 1)
		ledger.Commit(seat.Batch{Taken: map[int64][]int64{ada.Player.ID: {1}}, Stored: func(err error) { stored <- err }})
		w.ok(within(w, time.Second, stored))
	})
}
