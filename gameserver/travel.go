package gameserver

import (
	"context"
	"encoding/json"
	"fmt"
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
// leads to the room that they came from, if that is still open. From a keyed room, it leads to the same key.
func (p *Player) GoToKeepPrivate(level, spawn string) {
	p.room.travel([]*Player{p}, service.Destination{Level: level, Spawn: spawn, KeepPrivate: true})
}

// GoToKey is [Player.GoTo] for the one room of that level and key. If that room's rules
// refuse the player, their game is left in no room.
func (p *Player) GoToKey(level, key, spawn string) {
	if key == "" {
		p.refuseTravel(level, fault.BadRequest.New("the rules gave an empty key for a room of %q", level))
		return
	}
	p.room.travel([]*Player{p}, service.Destination{Level: level, Key: key, Spawn: spawn})
}

// GoTogetherWith is [Room.GoTogether] for a room with settings, which it reads with
// [Room.TrustedSettings]. They are a struct or a map, travel as JSON, and are shown to its players.
func (r *Room) GoTogetherWith(players []*Player, level, spawn string, settings any) error {
	encoded, err := json.Marshal(settings)
	if err != nil {
		return fmt.Errorf("the settings for a room of %q: %w", level, err)
	}
	r.travel(slices.Clone(players), service.Destination{Level: level, Spawn: spawn, Fresh: true, Settings: encoded})
	return nil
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
		tickets, err := r.setup.Transfer(ctx, accounts, to)
		if err == nil && to.Key != "" {
			err = tickets[0].CheckKey(to.Key)
		}
		return tickets, err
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
	if spawn != "" && !p.room.match && ticket.Key == "" {
		p.save.file.Level, p.save.file.Spawn = ticket.Level, spawn
	}
	p.sendProtocolNote(wire.MoveNote, wire.Transfer{Level: ticket.Level, URL: ticket.URL, Ticket: ticket.Ticket, Key: ticket.Key})
	p.leave(fault.Moved.New("you moved to %s", ticket.Level))
}

func (p *Player) stay(level string, cause error) {
	p.refuseTravel(level, cause)
	p.travelling = false
	p.updateShown()
}

func (p *Player) refuseTravel(level string, cause error) {
	p.room.Log().Warn("a player could not travel", "account", p.Account(), "to", level, "error", cause)
	failure := fault.From(cause)
	p.sendProtocolNote(wire.NoticeNote, wire.Notice{Code: failure.Code, Message: failure.Message})
}
