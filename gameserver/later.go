package gameserver

import (
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// maxWaiting is how many of a player's messages of one name may wait for an earlier one's reply.
const maxWaiting = 64

// HandleLater is [Handle] for an answer that takes time. The handler, or a later
// hook, timer or done function of [Go], calls reply. Only its first call counts.
//
//	gameserver.HandleLater(room, "redeem", func(p *gameserver.Player, code string, reply func(Prize, error)) {
//		gameserver.Go(room, func(ctx context.Context) (Prize, error) { return lookUp(ctx, code) }, reply)
//	})
//
// One player's messages of this name are handled one at a time, in order, so a
// reward is not claimed twice. Past 64 that wait, the next gets "rate_limited".
// A player may have left by the time of the reply: see [Entity.IsRemoved].
func HandleLater[In, Out any](room *Room, name string, answer func(p *Player, in In, reply func(Out, error))) {
	mustBeName(name)
	h := &laterHandler[In, Out]{answer: answer, waiting: map[*Player][]wire.Message{}}
	room.handlers[name] = h.take
	room.OnRemove(func(e *Entity) {
		for _, message := range h.waiting[e.player] {
			e.player.conn.Send(seat.Unhandled(message, e.player.leaving))
		}
		delete(h.waiting, e.player)
	})
	room.hooks.reseat = append(room.hooks.reseat, func(p *Player) {
		if _, busy := h.waiting[p]; busy {
			h.waiting[p] = nil
		}
	})
}

type laterHandler[In, Out any] struct {
	answer func(*Player, In, func(Out, error))
	// waiting has an entry, if only an empty one, for each player who is owed a reply.
	waiting map[*Player][]wire.Message
}

func (h *laterHandler[In, Out]) take(p *Player, message wire.Message) {
	queue, busy := h.waiting[p]
	if len(queue) >= maxWaiting {
		p.room.reply(p, message, nil, refuse(fault.RateLimited, "%d requests %q already wait; await one before you make the next", maxWaiting, message.Name))
		return
	}
	h.waiting[p] = append(queue, message)
	if !busy {
		h.work(p)
	}
}

// work handles a player's messages until one is not answered at once.
func (h *laterHandler[In, Out]) work(p *Player) {
	for len(h.waiting[p]) > 0 {
		if p.leaving != nil {
			return
		}
		message := h.waiting[p][0]
		h.waiting[p] = h.waiting[p][1:]
		if in, ok := valueOf[In](p, message); ok && !h.start(p, message, in) {
			return
		}
	}
	delete(h.waiting, p)
}

func (h *laterHandler[In, Out]) start(p *Player, message wire.Message, in In) (answered bool) {
	returned, asker := false, p.conn
	h.answer(p, in, func(out Out, err error) {
		if answered {
			return
		}
		answered = true
		// A restarted game numbers its requests anew, and would take this for the reply to one of its own.
		if p.conn == asker {
			p.room.reply(p, message, out, err)
		}
		if returned {
			// The next one must not run in the middle of the code that replied.
			p.room.After(0, func() { h.work(p) })
		}
	})
	returned = true
	return answered
}
