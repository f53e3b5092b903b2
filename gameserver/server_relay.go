package gameserver

import (
	"github.com/tickhall/tickhall/gameserver/internal/relay"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/level"
	"github.com/tickhall/tickhall/internal/service"
)

// savesInOneStore is how many saves of the largest size a host can store together, as for a trade.
const savesInOneStore = 4

// newRoom returns a relay, which runs no game code, or else a room of the game.
func (s *Server) newRoom(wanted service.Room, setup seat.Setup) seat.Room {
	if setup.Level.Mode != level.Relay {
		return newHost(s.config.Game, setup)
	}
	setup.Name, setup.Dedicated = wanted.Name, wanted.Dedicated
	return relay.New(setup)
}

// hostRates returns what the host of a relay room may send.
func (l *Limits) hostRates() session.Rates {
	rates := l.rates(l.HostRate)
	rates.MaxMessage = max(l.MaxMessage, min(l.MaxMessage+savesInOneStore*l.MaxSave, l.MaxServerMessage))
	return rates
}
