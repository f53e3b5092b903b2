package seat

import "sync"

// Inbox carries calls from other goroutines to a room's own.
type Inbox struct {
	mutex  sync.Mutex
	calls  []func()
	closed bool
}

// Post reports false if the room has ended, and so will never make the call.
func (i *Inbox) Post(call func()) bool {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if !i.closed {
		i.calls = append(i.calls, call)
	}
	return !i.closed
}

// Take returns the calls that wait, oldest first.
func (i *Inbox) Take() []func() {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	calls := i.calls
	i.calls = nil
	return calls
}

// Close refuses all later calls, and returns those that still wait.
func (i *Inbox) Close() []func() {
	i.mutex.Lock()
	i.closed = true
	i.mutex.Unlock()
	return i.Take()
}
