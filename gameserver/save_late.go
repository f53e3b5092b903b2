package gameserver

import (
	"bytes"
	"slices"
	"time"
)

// lateWriteChecks are the times after leaving at which a save is looked at
// again, since rules may have kept a pointer that [Saved] gave them.
var lateWriteChecks = []time.Duration{time.Second, 10 * time.Second, time.Minute}

func (p *Player) watchForLateWrites() {
	for _, wait := range lateWriteChecks {
		p.room.After(wait, p.suspectLateWrite)
	}
}

func (p *Player) suspectLateWrite() {
	if r := p.room; !slices.Contains(r.lateSuspects, p) {
		r.lateSuspects = append(r.lateSuspects, p)
	}
}

// reportLateWrites logs each change to the save of a player who has left, once.
func (r *Room) reportLateWrites() {
	for _, p := range r.lateSuspects {
		for key := range p.save.open {
			if part, err := p.save.Get(key); err == nil && !bytes.Equal(part, p.save.final[key]) {
				p.save.final[key] = part
				r.Log().Error("the save of a player who has left was changed, and the change is lost; "+
					"make it in an OnLeave hook, or check IsRemoved first", "account", p.Account(), "part", key)
			}
		}
	}
	r.lateSuspects = nil
}
