package seat

import "github.com/tickhall/tickhall/internal/protocol/fault"

// Lock keeps new players out of a room, but not one whose game crashed and comes back.
type Lock struct {
	On bool
	// kept needs no expiry, since the directory leads an account to a locked room only while it holds a lease there.
	kept map[int64]bool
}

// Refuses reports whether the player must stay out.
func (l *Lock) Refuses(arrival Arrival) bool {
	return l.On && !arrival.PassesLock && !l.kept[arrival.Account]
}

// NoteLeave keeps the seat of a player whom their own new login puts out.
func (l *Lock) NoteLeave(account int64, why *fault.Error) {
	if !l.On || why.Code != fault.LoggedInElsewhere.Code {
		return
	}
	if l.kept == nil {
		l.kept = map[int64]bool{}
	}
	l.kept[account] = true
}

// NoteJoin uses up a kept seat.
func (l *Lock) NoteJoin(account int64) { delete(l.kept, account) }
