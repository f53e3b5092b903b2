package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestBotsPlayTheModeScriptedAndPushALightCrateButNotAHeavyOne(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]struct {
		mass  float64
		moves bool
	}{"light": {10, true}, "heavy": {5000, false}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := serve(t, stack.Options{})
			watcher := w.join("range")
			watcher.stand(gameserver.Vec{Z: 5})
			for _, x := range []float64{-2, 2} {
				watcher.wantReply("crate", []any{gameserver.Vector3{X: x, Y: 0.5}, row.mass}, nil)
			}
			crowd, err := bots.NewCrowd(bots.Guests{URL: w.URL, Level: "range", HTTP: bots.NewHTTP()}.Join)
			testkit.Must(t, err)
			defer crowd.Close()
			crowd.Grow(t.Context(), 1, 0)
			// The bot reaches a crate at 1.1 m, so past 2 m it has pushed one.
			var farthest, crate float64
			leaning := map[int64]bool{}
			testkit.Must(t, watcher.Await(watcher.patience(), func(mirror *wire.Mirror) bool {
				for e := range mirror.All() {
					if x := max(mirror.Position(e).X, -mirror.Position(e).X); e.Kind == "crate" {
						crate = max(crate, x)
					} else if farthest = max(farthest, x); x > 1 {
						leaning[mirror.Tick] = true
					}
				}
				return farthest > 3 || !row.moves && len(leaning) > 20
			}))
			if (crate > 3) != row.moves || !row.moves && crate > 2.1 {
				t.Errorf("the bot got %.2f m far, and a crate from 2 m to %.2f m", farthest, crate)
			}
		})
	}
}

func TestATumblingBodyTakesUnder16BytesInATick(t *testing.T) {
	t.Parallel()
	if bytes := tumblingBytes(serve(t, stack.Options{}).join("range"), 20, 30); bytes >= 16 || bytes < 9 {
		t.Errorf("a tumbling body takes %.1f bytes in a tick", bytes)
	}
}

// tumblingBytes has crates tossed again and again, and returns all that a watcher gets in a tick, for each crate.
func tumblingBytes(watcher *guest, crates, ticks int) float64 {
	watcher.wantReply("toss", crates, nil)
	testkit.Must(watcher.tb, watcher.Await(watcher.patience(), func(mirror *wire.Mirror) bool {
		turned := 0
		for e := range mirror.All() {
			if e.Rotation != (wire.Rotation{}) {
				turned++
			}
		}
		return turned == crates
	}))
	before := watcher.Stats()
	testkit.Eventually(watcher.tb, "the ticks to pass", func() bool { return int(watcher.Stats().Snapshots-before.Snapshots) >= ticks })
	after := watcher.Stats()
	return float64(after.BytesIn-before.BytesIn) / float64(after.Snapshots-before.Snapshots) / float64(crates)
}
