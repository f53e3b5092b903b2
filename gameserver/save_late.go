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

// reportLateWrites logs each change to the save of a player who has left, once, and reports whether there was one.
func (r *Room) reportLateWrites() (found bool) {
	for _, p := range r.lateSuspects {
		for key := range p.save.open {
			if part, err := p.save.Get(key); err == nil && !bytes.Equal(part, p.save.final[key]) {
				p.save.final[key], found = part, true
				r.Log().Error("the save of a player who has left was changed, and the change is lost; "+
					"make it in an OnLeave hook, or check IsRemoved first and send one who has left a delivery, with Records.Deliver", "account", p.Account(), "part", key)
			}
		}
	}
	r.lateSuspects = nil
	return found
}

// hasLateWrites is reportLateWrites with more suspects.
func (r *Room) hasLateWrites(leavers []*Player) bool {
	for _, p := range leavers {
		p.suspectLateWrite()
	}
	return r.reportLateWrites()
}
