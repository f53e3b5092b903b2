package uplink_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestSavesWaitOutAnOutageAndLandAsOneWrite(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, ada, bob := w.server("a", "town"), w.guest(), w.guest()
		adas, bobs := a.admit(ada, "town"), a.admit(bob, "town")
		ledger, lost := a.ledger(adas, bobs)
		a.network.setCut(true)
		first := commit(ledger, leaving(bobs, "left in the outage"))
		for second := range 30 {
			commit(ledger, saving(adas, fmt.Sprint("second ", second)), saving(bobs, "after leaving"))
			time.Sleep(time.Second)
		}
		if len(first) > 0 || a.Healthy() {
			w.Fatal("the outage went unnoticed")
		}
		ctx, cancel := context.WithTimeout(w.Context(), time.Second)
		defer cancel()
		if err := ledger.Close(ctx); !errors.Is(err, context.DeadlineExceeded) {
			w.Fatalf("Close gave %v during the outage", err)
		}

		a.network.setCut(false)
		w.ok(within(w, time.Second, first))
		time.Sleep(time.Second)
		if writes := w.measured(a.metrics, "tickhall_save_writes_total", "stored"); writes != 1 || len(lost) > 0 {
			w.Fatalf("%v writes and %d lost leases, want one write", writes, len(lost))
		}
		a.admitWithSave(ada, "town", "second 29", 0)
		a.admitWithSave(bob, "town", "left in the outage", 0)
	})
}

func TestALostReplyToAReleaseDoesNotEndTheRoom(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b, ada, bob := w.server("a", "town"), w.server("b", "cave"), w.guest(), w.guest()
		adas, bobs := a.admit(ada, "town"), a.admit(bob, "town")
		ledger, _ := a.ledger(adas, bobs)
		a.network.once(service.WriteSaves.Name, mishap{slowReply: time.Minute, echo: 15 * time.Second})
		commit(ledger, leaving(adas, "left"), saving(bobs, "old"))
		b.admitWithSave(ada, "cave", "left", time.Second)
		w.ok(within(w, 11*time.Second, commit(ledger, saving(bobs, "new"))))
		time.Sleep(6 * time.Second)
		w.ok(ledger.Close(w.Context()))
		b.admitWithSave(bob, "cave", "new", 0)
	})
}

func TestACutOffServerIsTakenOverInTwelveSecondsAndItsLateSavesAreRefused(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b, ada, bob := w.server("a", "town"), w.server("b", "cave"), w.guest(), w.guest()
		adas, bobs := a.admit(ada, "town"), a.admit(bob, "town")
		ledger, lost := a.ledger(adas, bobs)
		w.ok(<-commit(ledger, saving(adas, "5 gold"), saving(bobs, "5 gold")))
		a.network.setCut(true)
		trade := commit(ledger, saving(adas, "0 gold"), saving(bobs, "10 gold"))
		b.admitWithSave(ada, "cave", "5 gold", 12*time.Second)

		a.network.setCut(false)
		w.refused(within(w, time.Second, trade), fault.LeaseLost)
		w.refused(within(w, time.Second, lost), fault.LeaseLost)
		w.refused(<-commit(ledger, saving(bobs, "10 gold")), fault.LeaseLost)
		w.refused(ledger.Close(w.Context()), fault.LeaseLost)
		b.admitWithSave(bob, "cave", "5 gold", time.Second)
	})
}

func TestARoomThatSavesNothingStillLearnsOfALostLease(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b, ada := w.server("a", "town"), w.server("b", "cave"), w.guest()
		_, lost := a.ledger(a.admit(ada, "town"))
		_, alsoLost := a.ledger(a.admit(w.guest(), "town"))
		a.network.setCut(true)
		b.admit(ada, "cave")
		a.network.setCut(false)
		w.refused(within(w, time.Second, lost), fault.LeaseLost)
		time.Sleep(time.Second)
		if len(alsoLost) > 0 {
			w.Fatal("a room that lost no lease was ended")
		}
	})
}

func TestALeaseHeldAfterCloseIsLetGo(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, ada := w.server("a", "town"), w.guest()
		ledger, _ := a.ledger()
		w.ok(ledger.Close(w.Context()))
		adas := a.admit(ada, "town")
		hold(ledger, adas)
		commit(ledger, saving(adas, "too late"))
		a.admitWithSave(ada, "town", "", time.Second)
	})
}

func TestSavesThatAreUnstoredWhenTheServerStopsAreReported(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a := w.server("a", "town")
		adas := a.admit(w.guest(), "town")
		ledger, _ := a.ledger(adas)
		a.network.setCut(true)
		stored := commit(ledger, saving(adas, "never"))
		w.ok(a.stop())
		w.refused(within(w, time.Second, stored), fault.ShuttingDown)
	})
}
