package service

import (
	"math"
	"time"
)

// What a board keeps of a player's scores.
const (
	KeepHighest = "highest"
	KeepLowest  = "lowest"
	KeepSum     = "sum"
	KeepLatest  = "latest"
)

// Board is a leaderboard's declaration.
type Board struct {
	Name   string `json:"name"`
	Keep   string `json:"keep"`
	Resets string `json:"resets"`
	// Origin is when period 1 starts, and Every a period's length or 0 for ever. Both are in µs.
	Origin int64 `json:"origin"`
	Every  int64 `json:"every"`
}

// Undeclared returns the board that a name has until it is declared.
func Undeclared(name string) Board { return Board{Name: name, Keep: KeepHighest, Resets: "never"} }

// Period is the time in which a board gathers scores. Its times are Unix seconds, and 0 for ever.
type Period struct {
	Number   int64 `json:"number"`
	StartsAt int64 `json:"starts_at"`
	EndsAt   int64 `json:"ends_at"`
}

// PeriodAt returns the period that holds a moment, or the one so many before it.
// A board that never resets has nothing in any but number 1.
func (b Board) PeriodAt(at time.Time, ago int64) Period {
	if b.Every == 0 {
		return Period{Number: 1 - ago}
	}
	const second = 1e6
	origin, every := b.Origin/second, b.Every/second
	passed := (at.Unix() - origin) / every
	if origin+passed*every > at.Unix() {
		passed--
	}
	start := origin + (passed-ago)*every
	return Period{Number: passed - ago + 1, StartsAt: start, EndsAt: start + every}
}

// Standings returns a period with no rows.
func (b Board) Standings(period Period, now time.Time) Standings {
	return Standings{Keep: b.Keep, Resets: b.Resets, Period: period, EndsIn: max(period.EndsAt-now.Unix(), 0), Rows: []BoardRow{}}
}

// Kept is what a board has of one player. Its times are in µs.
type Kept struct {
	Score, ReachedAt, SubmittedAt int64
}

// Merge returns what the board keeps after another score, which may be older than those before it.
func (b Board) Merge(old Kept, s Score) Kept {
	kept := Kept{Score: s.Score, ReachedAt: s.At, SubmittedAt: max(old.SubmittedAt, s.At)}
	switch b.Keep {
	case KeepSum:
		kept.Score, kept.ReachedAt = saturatingAdd(old.Score, s.Score), max(old.ReachedAt, s.At)
	case KeepLatest:
		if s.At < old.SubmittedAt {
			return old
		}
	default:
		if s.Score == old.Score && s.At < old.ReachedAt {
			return kept
		}
		if s.Score == old.Score || s.Score < old.Score != (b.Keep == KeepLowest) {
			return old
		}
	}
	if kept.Score == old.Score {
		kept.ReachedAt = old.ReachedAt
	}
	return kept
}

func saturatingAdd(a, b int64) int64 {
	if b > 0 {
		return min(a, math.MaxInt64-b) + b
	}
	return max(a, math.MinInt64-b) + b
}
