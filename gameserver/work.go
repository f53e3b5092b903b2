package gameserver

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// Go runs slow work, such as a web request, on a goroutine of its own, and then
// calls done on the room's. Work must not touch the room. If the room closes
// first, the context is cancelled and done is not called. A player may have left
// by the time done runs: see [Entity.Removed].
func Go[T any](room *Room, work func(context.Context) (T, error), done func(T, error)) {
	room.working.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				room.inbox.post(func() { panic(report) })
			}
		}()
		result, err := work(room.context)
		room.inbox.post(func() { done(result, err) })
	})
}

// inbox carries calls from other goroutines to the room's next tick.
type inbox struct {
	mutex  sync.Mutex
	calls  []func()
	closed bool
}

// post reports false if the room has ended, and so will never make the call.
func (i *inbox) post(call func()) bool {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if !i.closed {
		i.calls = append(i.calls, call)
	}
	return !i.closed
}

func (i *inbox) take() []func() {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	calls := i.calls
	i.calls = nil
	return calls
}

func (i *inbox) close() {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.calls, i.closed = nil, true
}
