// Command tag is a match of tag. Whoever was "it" for the least time wins. Of
// the stock rules it takes only chat.
//
//	go run ./examples/tag serve
//
// In Godot, join any 2D level. The chaser has the property "it", the message
// "started" holds the time at which the match ends, and "won" holds a name.
package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

const (
	countdown = 5 * time.Second
	matchTime = time.Minute
	headStart = 2 * time.Second
	reach     = 32
)

type match struct {
	room     *gameserver.Room
	it       *gameserver.Player
	tagsFrom time.Time
	ticksAs  map[*gameserver.Player]int
}

func main() { cli.Main(game) }

func game(room *gameserver.Room) {
	rules.AddChat(room)
	m := &match{room: room, ticksAs: map[*gameserver.Player]int{}}
	var starting *gameserver.Timer
	room.OnReady(func(*gameserver.Player) {
		if m.it == nil {
			starting.Stop()
			starting = room.After(countdown, m.start)
		}
	})
}

func (m *match) start() {
	players := m.room.Players()
	if len(players) < 2 {
		return
	}
	m.room.SetMatch(true)
	m.room.SetLocked(true)
	m.room.Broadcast("started", m.room.Now().Add(matchTime).Unix())
	m.tag(players[0])
	m.room.OnTick(m.chase)
	m.room.After(matchTime, m.finish)
}

func (m *match) tag(p *gameserver.Player) {
	if m.it != nil {
		m.it.Unset("it")
	}
	m.it, m.tagsFrom = p, m.room.Now().Add(headStart)
	p.Set("it", true)
}

func (m *match) chase() {
	players := m.room.Players()
	if len(players) < 2 {
		m.finish()
		return
	}
	if m.it.IsRemoved() {
		m.tag(players[0])
	}
	m.ticksAs[m.it]++
	for _, near := range m.room.PlayersNear(m.it.Position(), reach) {
		if near != m.it && m.room.Now().After(m.tagsFrom) {
			m.tag(near)
		}
	}
}

func (m *match) finish() {
	if players := m.room.Players(); len(players) > 0 {
		winner := slices.MinFunc(players, func(a, b *gameserver.Player) int { return cmp.Compare(m.ticksAs[a], m.ticksAs[b]) })
		m.room.Broadcast("won", winner.Name())
	}
	m.room.Close("The match is over.")
}
