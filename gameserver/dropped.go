package gameserver

import (
	"fmt"
	"time"
)

// droppedLogInterval keeps a player who repeats a dropped call from filling the log.
const droppedLogInterval = 5 * time.Second

// logDropped reports a call that broke a limit. A client's input can cause that, so it must not end the room.
func (r *Room) logDropped(what, name string, cause error) {
	if r.Now().Sub(r.droppedAt[what]) < droppedLogInterval {
		return
	}
	if r.droppedAt == nil {
		r.droppedAt = map[string]time.Time{}
	}
	r.droppedAt[what] = r.Now()
	r.Log().Error("game code broke a limit, so the call was dropped", "call", what, "name", fmt.Sprintf("%.80s", name), "error", cause)
}
