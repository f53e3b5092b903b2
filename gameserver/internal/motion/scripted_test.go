package motion

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// sendMarked sends inputs that each hold their step's number, plus a mark.
func sendMarked(r *rig, first, last int64, mark uint16) (future bool) {
	r.Helper()
	var inputs [][]byte
	for number := first; number <= last; number++ {
		inputs = append(inputs, movewire.Controls{Behind: uint16(number) + mark}.Encode())
	}
	future, err := r.Receive(movewire.AppendSteps(nil, first, inputs), r.now())
	testkit.Must(r, err)
	return future
}

// takeMarks runs ticks, and returns the low byte of each input that was due.
func takeMarks(r *rig, ticks int) (marks []byte) {
	for range ticks {
		r.tick(1)
		first, last := r.scripted.TakeDue()
		for number := first; number <= last; number++ {
			marks = append(marks, r.scripted.Input(number)[0])
		}
	}
	return marks
}

func TestAScriptedStepIsTakenOnceHoweverItsInputComes(t *testing.T) {
	r := newRig(t, openFloor(level.Scripted), vec(0, 0))
	sendMarked(r, 4, 6, 0)
	sendMarked(r, 1, 5, 100)
	sendMarked(r, 8, 9, 0)
	marks := takeMarks(r, 2)
	sendMarked(r, 1, 10, 200)
	if marks = append(marks, takeMarks(r, 1)...); !slices.Equal(marks, []byte{101, 102, 103, 4, 5, 6, 0, 8, 9, 210}) {
		t.Errorf("the steps had the inputs %v", marks)
	}
}

func TestScriptedStepsAreNeitherEarlyNorAwaitedForEver(t *testing.T) {
	r := newRig(t, openFloor(level.Scripted), vec(0, 0))
	if !sendMarked(r, 1, 120, 0) {
		t.Error("inputs of two seconds ahead did not seem to be from the future")
	}
	if marks := takeMarks(r, 9); len(marks) != 10*stepsPerTick {
		t.Errorf("ten ticks had %d steps", len(marks))
	}
	if marks := takeMarks(r, 90); len(marks) != 90*stepsPerTick-credit || marks[len(marks)-1] != 0 {
		t.Errorf("a silent player took the steps %v", marks)
	}
}

func TestEachModeTakesTheStepVersionsThatCanPlayIt(t *testing.T) {
	for mode, want := range map[level.Mode][]string{
		level.Reported: {"", "", "", ""},
		level.TopDown:  {"update the game", "", "", "upgrade the server"},
		level.Scripted: {"update the game", "has the mode scripted", "", "upgrade the server"},
	} {
		for version, reason := range want {
			err := CheckVersion(openFloor(mode), int64(version))
			if reason == "" && err != nil || reason != "" && (!fault.UnsupportedStep.Is(err) || !strings.Contains(err.Error(), reason)) {
				t.Errorf("version %d in %s gave %v, want %q", version, mode, err, reason)
			}
		}
	}
}
