package clock_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestClockIgnoresAWrongAndJumpingSystemDate(t *testing.T) {
	dateFile := filepath.Join(t.TempDir(), "date")
	setYear(t, dateFile, 1999)
	godot := testkit.Godot{Script: "res://tests/clock/follow.gd", Env: fakeDate(t, dateFile)}.Start(t)

	start := time.Now()
	serverTime := func() int64 { return start.UnixMicro() + time.Since(start).Microseconds() }
	var answered int64
	for _, year := range []int{1999, 2037, 1980} {
		setYear(t, dateFile, year)
		seen := 0
		testkit.Eventually(t, "ten readings in "+strconv.Itoa(year), func() bool {
			var reading struct {
				Ready bool
				Now   int64
				Bound float64
				Year  int
			}
			godot.Await("sample", &reading)
			// The reading was taken between the last answer and now.
			bound := int64(reading.Bound*1e6) + 1
			if now := serverTime(); reading.Ready && (reading.Now < answered-bound || reading.Now > now+bound) {
				t.Fatalf("the clock read %+v between %d and %d", reading, answered, now)
			}
			answered = serverTime()
			godot.Send(strconv.FormatInt(answered, 10))
			if reading.Ready && reading.Year == year && reading.Bound < 1 {
				seen++
			}
			return seen == 10
		})
	}
	if snaps := testkit.Events[struct{}](godot, "snapped"); len(snaps) > 0 {
		t.Errorf("the clock snapped %d times", len(snaps))
	}
}

// fakeDate returns the environment in which libfaketime takes a process' date from a file.
func fakeDate(t *testing.T, file string) []string {
	t.Helper()
	library, err := exec.Command("faketime", "-m", "now", "printenv", "LD_PRELOAD").Output()
	if err != nil {
		t.Fatalf("faketime: %v; run make tools to install it", err)
	}
	return []string{
		"LD_PRELOAD=" + strings.TrimSpace(string(library)), "FAKETIME_TIMESTAMP_FILE=" + file,
		"FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1",
	}
}

func setYear(t *testing.T, file string, year int) {
	t.Helper()
	if err := os.WriteFile(file+".new", []byte(strconv.Itoa(year)+"-06-01 12:00:00\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(file+".new", file); err != nil {
		t.Fatal(err)
	}
}
