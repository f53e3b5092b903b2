package engine

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The kinds of report that reporter.gd sends.
const (
	printed      = "print"
	printedError = "printerr"
	warning      = "warning"
	runError     = "error"
	parseError   = "parse"
)

// A room may log reportBurst lines at once, and then reportRate a second.
const (
	reportBurst = 500
	reportRate  = 100
)

// An error in _physics_process comes 60 times a second, and would bury the rest of the log. So the same error or warning
// is logged repeatBurst times, and then once in repeatInterval. A room remembers mostRepeats different ones.
const (
	repeatBurst    = 10
	repeatInterval = 10 * time.Second
	mostRepeats    = 100
)

// A report is something that Godot printed, or an error.
type report struct {
	kind, text, file string
	line             int64
}

func (r report) level() slog.Level {
	switch r.kind {
	case printed:
		return slog.LevelInfo
	case warning, printedError:
		return slog.LevelWarn
	default:
		return slog.LevelError
	}
}

// reports holds a process's reports until it has a room, and then logs them.
type reports struct {
	mu   sync.Mutex
	held []report
	log  *slog.Logger
	// Each level has its own allowance, so that a flood of prints hides no error.
	allowances map[slog.Level]*allowance
	repeats    map[report]*allowance
}

type allowance struct {
	*rate.Limiter
	dropped int
}

func (r *reports) add(added report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.log != nil {
		r.write(added)
	} else if len(r.held) < reportBurst {
		r.held = append(r.held, added)
	}
}

// first returns the earliest held report of a kind. The later ones tend to follow from it.
func (r *reports) first(kind string) (report, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if index := slices.IndexFunc(r.held, func(held report) bool { return held.kind == kind }); index >= 0 {
		return r.held[index], true
	}
	return report{}, false
}

func (r *reports) sendTo(log *slog.Logger) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log, r.allowances, r.repeats = log, map[slog.Level]*allowance{}, map[report]*allowance{}
	for _, held := range r.held {
		r.write(held)
	}
	r.held = nil
}

func (r *reports) write(written report) {
	var attributes []any
	if written.file != "" {
		attributes = append(attributes, "file", written.file, "line", written.line)
	}
	if written.kind == runError || written.kind == warning {
		repeats := r.repeatsOf(written)
		if !repeats.Allow() {
			repeats.dropped++
			return
		}
		if repeats.dropped > 0 {
			attributes = append(attributes, "repeats_dropped_before", repeats.dropped)
			repeats.dropped = 0
		}
	}
	level := written.level()
	if r.allowances[level] == nil {
		r.allowances[level] = &allowance{Limiter: rate.NewLimiter(reportRate, reportBurst)}
	}
	allowed := r.allowances[level]
	if !allowed.Allow() {
		allowed.dropped++
		return
	}
	if allowed.dropped > 0 {
		attributes = append(attributes, "lines_dropped_before", allowed.dropped)
		allowed.dropped = 0
	}
	r.log.Log(context.Background(), level, written.text, attributes...)
}

func (r *reports) repeatsOf(written report) *allowance {
	if r.repeats[written] == nil {
		if len(r.repeats) == mostRepeats {
			clear(r.repeats)
		}
		r.repeats[written] = &allowance{Limiter: rate.NewLimiter(rate.Every(repeatInterval), repeatBurst)}
	}
	return r.repeats[written]
}
