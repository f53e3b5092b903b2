// Package watchdog notices a room that has stopped ticking.
//
//	dog := watchdog.New(5 * time.Second)
//	stuck := dog.Run(func() { for tick() { dog.Beat() } })
package watchdog

import (
	"context"
	"crypto/rand"
	"regexp"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"
)

// checks is how many checks in a row must find no beat. Counting checks and not
// time keeps a process that was suspended as a whole from looking stuck.
const checks = 10

// Watchdog watches one loop. It is safe for concurrent use, and a nil one ignores Pause and Follow.
type Watchdog struct {
	timeout time.Duration
	beat    atomic.Bool
	pauses  atomic.Int32
	child   atomic.Pointer[Child]
}

// Child is a process that the loop waits for.
type Child struct {
	// Paused reports that a debugger holds it, which may last any time.
	Paused func() bool
	// Where returns its stack, within a few seconds.
	Where func() string
	Kill  func()
}

// Stuck describes a loop that was given up on.
type Stuck struct {
	// Stack holds the loop's goroutine, and those that it started.
	Stack string
	// ChildStack is empty if there is no child.
	ChildStack string
	// KillChild may let the loop go on, so call it once the loop can do no more harm.
	KillChild func()
}

// New returns a watchdog that gives up after a timeout with no Beat.
func New(timeout time.Duration) *Watchdog { return &Watchdog{timeout: timeout} }

// Beat says that the loop is alive.
func (w *Watchdog) Beat() { w.beat.Store(true) }

// Pause makes the watchdog wait until resume is called, around slow work that has a deadline of its own.
func (w *Watchdog) Pause() (resume func()) {
	if w == nil {
		return func() {}
	}
	w.pauses.Add(1)
	return func() {
		w.Beat()
		w.pauses.Add(-1)
	}
}

// Follow makes a child part of what is watched.
func (w *Watchdog) Follow(child Child) {
	if w != nil {
		w.child.Store(&child)
	}
}

// Run runs loop on a goroutine of its own, and returns nil once that has
// returned. Go cannot stop a goroutine, so a loop that is stuck is left behind.
func (w *Watchdog) Run(loop func()) *Stuck {
	label, done := rand.Text(), make(chan struct{})
	go pprof.Do(context.Background(), pprof.Labels("watchdog", label), func(context.Context) {
		loop()
		close(done) // Not deferred: a loop that ends by runtime.Goexit has not tidied up.
	})
	ticker := time.NewTicker(max(w.timeout/checks, time.Millisecond))
	defer ticker.Stop()
	for missed := 0; missed < checks; {
		select {
		case <-done:
			return nil
		case <-ticker.C:
		}
		if missed++; w.beat.Swap(false) || w.isPaused() {
			missed = 0
		}
	}
	stuck := &Stuck{Stack: stacksOf(label), KillChild: func() {}}
	if child := w.child.Load(); child != nil {
		stuck.ChildStack, stuck.KillChild = child.Where(), child.Kill
	}
	return stuck
}

func (w *Watchdog) isPaused() bool {
	child := w.child.Load()
	return w.pauses.Load() > 0 || child != nil && child.Paused()
}

// stacksOf reads the goroutine profile, which unlike runtime.Stack does not hold up the other rooms.
func stacksOf(label string) string {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // A Builder cannot fail.
	var stacks []string
	for stack := range strings.SplitSeq(profile.String(), "\n\n") {
		if !strings.Contains(stack, label) {
			continue
		}
		var frames []string
		for _, frame := range framePattern.FindAllStringSubmatch(stack, -1) {
			frames = append(frames, frame[1]+" at "+frame[2])
		}
		stacks = append(stacks, strings.Join(frames, "\n"))
	}
	return strings.Join(stacks, "\n\n")
}

// framePattern takes the function and its place from a line of the profile, and leaves out the addresses.
var framePattern = regexp.MustCompile(`(?m)^#\t0x\w+\t+(.+)\+0x\w+\t+(.+)$`)
