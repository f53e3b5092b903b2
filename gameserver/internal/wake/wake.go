// Package wake lets any goroutine wake one that waits, and never blocks the caller.
//
//	changed := wake.New()
//	changed.Raise() // in one goroutine
//	<-changed       // in another
package wake

// Signal wakes the goroutine that receives from it. Raising it many times is like raising it once.
type Signal chan struct{}

// New returns a signal that is not raised.
func New() Signal { return make(Signal, 1) }

// Raise does nothing to a nil signal.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
