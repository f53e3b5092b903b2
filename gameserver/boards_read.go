package gameserver

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Leaderboard reads one period of a board. No method blocks. Each calls done once, in a later
// tick, and sees the scores that this room submitted before it. A failure is an [*Error].
type Leaderboard struct {
	room       *Room
	name       string
	periodsAgo int
}

// Standings are some rows of one period of a board. Banned players are left out.
type Standings struct {
	// Keep and Resets are as the board was declared.
	Keep   Keep
	Resets Resets
	// Period counts from 1 at [Board.Starts].
	Period int64
	// StartsAt and EndsAt bound the period. Both are zero for a board that never resets.
	StartsAt, EndsAt time.Time
	// Size is how many players have a rank.
	Size int64
	// Rows are in the order of their ranks.
	Rows []BoardRow
}

// BoardRow is one player's place on a board.
type BoardRow struct {
	// Rank counts from 1. Of two equal scores, the earlier ranks first.
	Rank int64
	// Name is the character's present name.
	Name string
	// Character is its id, as [Player.Character] gives it.
	Character int64
	// Score is what the board kept.
	Score int64
}

// Leaderboard returns a board's present period, or with periodsAgo of 1 the one before, and so on.
func (r *Room) Leaderboard(name string, periodsAgo int) Leaderboard {
	return Leaderboard{room: r, name: name, periodsAgo: periodsAgo}
}

// Top gets the best rows, up to 100, after the first skip.
func (l Leaderboard) Top(count, skip int, done func(Standings, error)) {
	l.read(service.BoardQuery{Count: int64(count), Skip: int64(skip)}, done)
}

// Around gets the row of the character with a name, and up to 50 more on each side. One who has no score gives no rows.
func (l Leaderboard) Around(name string, eachSide int, done func(Standings, error)) {
	if name == "" {
		l.room.soon(func() { done(Standings{}, refuse(fault.BadRequest, "the name is empty; give a player's name")) })
		return
	}
	l.read(service.BoardQuery{Around: name, Count: int64(eachSide)}, done)
}

// Players gets the rows of up to 100 characters, by name. Those who have no score are left out.
func (l Leaderboard) Players(names []string, done func(Standings, error)) {
	l.read(service.BoardQuery{Names: slices.Clone(names)}, done)
}

func (l Leaderboard) read(query service.BoardQuery, done func(Standings, error)) {
	query.Board, query.PeriodsAgo = l.name, int64(l.periodsAgo)
	if err := query.Check(); err != nil {
		l.room.soon(func() { done(Standings{}, errorOf(err)) })
		return
	}
	ask(l.room, service.ReadBoard, query, func(read service.Standings, err error) { done(standingsOf(read), err) })
}

func standingsOf(read service.Standings) Standings {
	standings := Standings{Keep: Keep(read.Keep), Resets: Resets(read.Resets), Period: read.Number, Size: read.Size}
	if read.EndsAt != read.StartsAt {
		standings.StartsAt, standings.EndsAt = time.Unix(read.StartsAt, 0).UTC(), time.Unix(read.EndsAt, 0).UTC()
	}
	for _, row := range read.Rows {
		standings.Rows = append(standings.Rows, BoardRow(row))
	}
	return standings
}
