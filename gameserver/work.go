package gameserver

import (
	"context"
	"fmt"
	"runtime/debug"
)

// Go runs slow work, such as a web request, on a goroutine of its own, and then
// calls done on the room's. Work must not touch the room. A room that closes waits
// for both, for up to 5 s (--close-timeout). Past that, or if the room crashes,
// the context is cancelled and done is not called. A player may have left
// by the time done runs: see [Entity.IsRemoved]. Done may be nil. A panic in work ends the room.
func Go[T any](room *Room, work func(context.Context) (T, error), done func(T, error)) {
	finish := room.startPending()
	room.working.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				finish(func() { panic(report) })
			}
		}()
		result, err := work(room.context)
		finish(func() {
			if done != nil {
				done(result, err)
			}
		})
	})
}
