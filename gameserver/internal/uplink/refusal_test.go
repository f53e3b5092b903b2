package uplink_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestARefusedSaveIsKeptAndKeepsBeingReported(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, ada := w.server("a", "town"), w.guest()
		adas := a.admit(ada, "town")
		ledger, _ := a.ledger(adas)
		a.network.setFate(func(call string) mishap { return mishap{garbled: call == service.WriteSaves.Name} })
		stored := commit(ledger, leaving(adas, "kept"))
		time.Sleep(70 * time.Second)
		w.refused(a.SaveRefusal(), fault.BadRequest)
		a.network.setFate(nil)
		w.ok(within(w, time.Second, stored))
		w.ok(a.SaveRefusal())
		a.admitWithSave(ada, "town", "kept", time.Second)
		w.ok(a.stop())
		if lines := strings.Count(a.log.String(), "refuses this server's saves"); lines != 3 {
			w.Errorf("%d log lines in 70 s, want one every 30 s", lines)
		}
	})
}

func TestAnOutageIsNoRefusal(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a := w.server("a", "town")
		adas := a.admit(w.guest(), "town")
		ledger, _ := a.ledger(adas)
		a.network.setCut(true)
		commit(ledger, saving(adas, "waits"))
		time.Sleep(5 * time.Second)
		w.ok(a.SaveRefusal())
	})
}
