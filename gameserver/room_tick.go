package gameserver

import (
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// advance runs one tick.
func (r *Room) advance(tick int64) {
	elapsed := float64(tick-r.tick) / wire.TicksPerSecond
	r.tick = tick
	r.terrain.Advance(tick)
	r.coast(elapsed)
	runAll(r.inbox.Take())
	r.takeScriptedSteps()
	for _, p := range r.players {
		if p.takeInputs(); !r.closed {
			p.step()
		}
	}
	// Messages come after everyone's steps, so a handler sees each player where they now are.
	for _, p := range r.players {
		p.answerMessages()
	}
	if !r.closed {
		r.timers.runDue(r.Now())
		runAll(r.hooks.tick)
	}
	r.checkForEnd()
	departed := r.removeLeavers()
	for _, p := range departed {
		r.takeLastSave(p)
	}
	isSaving := r.prepareSavesIfDue()
	r.world.Commit(tick)
	for _, p := range r.players {
		p.sendSnapshot()
	}
	// Encoding a large room's saves takes as long as its tick, so the snapshots do not wait for it.
	if isSaving {
		r.storeSaves()
	}
	for _, p := range departed {
		p.conn.End(p.leaving)
	}
	r.reportLateWrites()
	r.audiences = r.audiences[:0]
}

// takeScriptedSteps has Godot move all players in one call. Each then follows their path in [Player.step].
func (r *Room) takeScriptedSteps() {
	if r.stage == nil || r.closed {
		return
	}
	for _, p := range r.players {
		p.takeInputs()
	}
	r.stage.TakeSteps()
}

func (r *Room) coast(seconds float64) {
	for _, body := range r.world.Bodies() {
		if body != nil && entityOf(body).coasting {
			body.Move(r.usable(body.Position().Add(body.Velocity().Scale(seconds)), body.Position()), body.Velocity())
		}
	}
}

func (p *Player) takeInputs() {
	for input := p.conn.Next(); input != nil; input = p.conn.Next() {
		if p.leaving != nil && input.Kind != seat.Message {
			continue
		}
		switch input.Kind {
		case seat.Move:
			p.receiveMove(input.Payload, input.At)
		case seat.Message:
			message := input.Message
			message.Body = append([]byte(nil), message.Body...)
			p.unanswered = append(p.unanswered, message)
		case seat.Ready:
			p.becomeReady()
		case seat.Resumed:
			p.viewer.Forget()
			p.mover.Resync()
			p.welcome()
		case seat.Gone:
			p.gone = true
		}
	}
}

// answerMessages also serves a player who is gone: what they sent before leaving counts.
func (p *Player) answerMessages() {
	for _, message := range p.unanswered {
		switch {
		case p.leaving != nil:
			p.conn.Send(seat.Unhandled(message, p.leaving))
		case p.room.closed:
			p.conn.Send(seat.Unhandled(message, p.room.closing))
		default:
			p.dispatchWithinSaveLimit(message)
		}
	}
	clear(p.unanswered)
	p.unanswered = p.unanswered[:0]
	if p.gone {
		p.leave(fault.RoomClosed.New("the connection ended"))
	}
}

func (p *Player) sendSnapshot() {
	r := p.room
	if p.conn.Behind() {
		p.conn.Flush(r.tick, nil)
		return
	}
	frame := wire.AppendTick(r.frame[:0], r.tick)
	if p.askResync {
		frame, p.askResync = wire.AppendResync(frame), false
	}
	if r.payload = p.mover.AppendUpdate(r.payload[:0]); len(r.payload) > 0 {
		frame = wire.AppendMove(frame, r.payload)
	}
	r.frame = r.world.AppendSnapshot(frame, p.viewer)
	p.conn.Flush(r.tick, r.frame)
}
