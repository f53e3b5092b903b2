package gameserver

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// travelTimeout bounds how long a player waits, hidden, for a seat elsewhere.
const travelTimeout = 10 * time.Second

// GoTo sends the player to an open room of a level, on this game server or
// another, at the spawn point of that name. An empty name takes any. The player
// is hidden meanwhile. If no room is available, they stay and get a notice.
func (p *Player) GoTo(level, spawn string) {
	p.room.travel([]*Player{p}, service.Destination{Level: level, Spawn: spawn})
}

// GoToKeepPrivate is [Player.GoTo], except that the players of a private room all arrive in one
// private room of that level, whenever each goes. It has the same settings. Going back
// leads to the room that they came from, if that is still open.
func (p *Player) GoToKeepPrivate(level, spawn string) {
	p.room.travel([]*Player{p}, service.Destination{Level: level, Spawn: spawn, KeepPrivate: true})
}

// GoTogether sends players to one fresh room of a level, as [Player.GoTo] sends one.
func (r *Room) GoTogether(players []*Player, level, spawn string) {
	r.travel(slices.Clone(players), service.Destination{Level: level, Spawn: spawn, Fresh: true})
}

func (r *Room) travel(players []*Player, to service.Destination) {
	var accounts []int64
	players = slices.DeleteFunc(players, func(p *Player) bool {
		if p.travelling || p.leaving != nil {
			return true
		}
		p.travelling = true
		p.updateShown()
		accounts = append(accounts, p.Account())
		return false
	})
	if len(players) == 0 {
		return
	}
	Go(r, func(ctx context.Context) ([]service.Ticket, error) {
		ctx, cancel := context.WithTimeout(ctx, travelTimeout)
		defer cancel()
		return r.setup.Transfer(ctx, accounts, to)
	}, func(tickets []service.Ticket, err error) {
		for i, p := range players {
			if err != nil {
				p.stay(to.Level, err)
			} else {
				p.depart(tickets[i], to.Spawn)
			}
		}
	})
}

func (p *Player) depart(ticket service.Ticket, spawn string) {
	if p.leaving != nil {
		return
	}
	// With a named spawn point in the save, a player who drops on the way still arrives.
	if spawn != "" && !p.room.match {
		p.save.file.Level, p.save.file.Spawn = ticket.Level, spawn
	}
	p.sendProtocolNote(wire.MoveNote, wire.Transfer{Level: ticket.Level, URL: ticket.URL, Ticket: ticket.Ticket})
	p.leave(fault.Moved.New("you moved to %s", ticket.Level))
}

func (p *Player) stay(level string, cause error) {
	p.room.Log().Warn("a player could not travel", "account", p.Account(), "to", level, "error", cause)
	failure := fault.From(cause)
	p.sendProtocolNote(wire.NoticeNote, wire.Notice{Code: failure.Code, Message: failure.Message})
	p.travelling = false
	p.updateShown()
}
