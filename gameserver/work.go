package gameserver

import (
	"context"
	"fmt"
	"runtime/debug"
)

// Go runs slow work, such as a web request, on a goroutine of its own, and then
// calls done on the room's. Work must not touch the room. If the room closes
// first, the context is cancelled and done is not called. A player may have left
// by the time done runs: see [Entity.IsRemoved]. Done may be nil. A panic in work ends the room.
func Go[T any](room *Room, work func(context.Context) (T, error), done func(T, error)) {
	room.working.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				room.inbox.Post(func() { panic(report) })
			}
		}()
		result, err := work(room.context)
		if done != nil {
			room.inbox.Post(func() { done(result, err) })
		}
	})
}
