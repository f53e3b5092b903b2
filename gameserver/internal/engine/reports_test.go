package engine

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnErrorInEveryFrameDoesNotBuryTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		var room reports
		room.sendTo(slog.New(slog.NewTextHandler(&log, nil)))
		everyFrame := report{runError, "no player", "res://bat.gd", 4}
		for range 1000 {
			room.add(everyFrame)
		}
		room.add(report{runError, "no player", "res://mole.gd", 4})
		time.Sleep(repeatInterval + time.Second)
		room.add(everyFrame)
		for text, want := range map[string]int{"bat.gd": repeatBurst + 1, "mole.gd": 1, "repeats_dropped_before=990": 1} {
			if got := strings.Count(log.String(), text); got != want {
				t.Errorf("the log has %q %d times, want %d:\n%s", text, got, want, &log)
			}
		}
	})
}
