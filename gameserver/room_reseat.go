package gameserver

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

func (h *host) Reseat(account int64, conn seat.Conn, versions seat.Versions) bool {
	r, taken := h.room, make(chan bool, 1)
	r.inbox.Post(func() {
		index := slices.IndexFunc(r.players, func(p *Player) bool { return p.Account() == account })
		can := index >= 0 && r.players[index].canReseat(versions) && h.replaceConn(account, conn)
		if taken <- can; can {
			r.players[index].reseat(conn)
		}
	})
	select {
	case can := <-taken:
		return can
	case <-r.context.Done():
		return false
	}
}

// replaceConn makes conn the connection that the room's end will close, unless that end has come.
func (h *host) replaceConn(account int64, conn seat.Conn) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.ended.Load() != nil {
		return false
	}
	h.arrivals[account] = conn
	return true
}

// canReseat wants the same versions, since what a player is sent was chosen when they joined.
func (p *Player) canReseat(versions seat.Versions) bool {
	return p.room.closing == nil && p.leaving == nil && !p.travelling && p.arrival.Versions == versions
}

// reseat is a resume for a game that remembers nothing, not even where its player stands.
func (p *Player) reseat(conn seat.Conn) {
	p.conn.End(fault.LoggedInElsewhere.New("this account joined from another window or machine"))
	p.conn, p.arrival.Conn = conn, conn
	runEach(p.room.hooks.reseat, p)
	p.mover.ForgetClient()
	if p.mover.Placed() {
		p.teleport(p.mover.Position())
	}
	p.viewer.Forget()
	p.mover.Resync()
	p.welcome()
}
