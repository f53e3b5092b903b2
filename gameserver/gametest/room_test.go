package gametest_test

import (
	"runtime"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

// watched notes a fatal failure in place of passing it on.
type watched struct {
	testing.TB
	failed bool
}

func (w *watched) Fatal(...any) {
	w.failed = true
	runtime.Goexit()
}

func (w *watched) Fatalf(string, ...any) { w.Fatal() }

func TestWhatWentWrongFailsTheTest(t *testing.T) {
	for name, test := range map[string]func(testing.TB){
		"a panic in the game function": func(t testing.TB) { gametest.New(t, func(*gameserver.Room) { panic("boom") }) },
		"a panic in an empty room": func(t testing.TB) {
			gametest.New(t, func(room *gameserver.Room) { room.OnTick(func() { panic("boom") }) }).Tick(1)
		},
		"a request with no answer": func(t testing.TB) {
			ana := gametest.New(t, func(*gameserver.Room) {}).Join("ana")
			ana.SetStalled(true)
			_, _ = gametest.Request[any](ana, "buy", nil)
		},
	} {
		w := &watched{TB: t}
		var running sync.WaitGroup
		running.Go(func() { test(w) })
		running.Wait()
		if !w.failed {
			t.Errorf("%s did not fail the test", name)
		}
	}
}
