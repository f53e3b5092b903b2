package service

import (
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// The calls about leaderboards.
var (
	Leaderboard = Call[AccountCall[BoardQuery], Standings]{"leaderboard", Gateway}
	ReadBoard   = Call[BoardQuery, Standings]{"read_board", GameServer}
	// NextPeriodEnd offers a board's oldest unhandled period to one room at a time.
	NextPeriodEnd = Call[PeriodEndRequest, PeriodEnd]{"next_period_end", GameServer}
)

// BoardChanges is one topic, so that a declaration is folded before the scores that follow it.
var BoardChanges = Topic[BoardChange]{Name: "boards"}

const (
	// MaxBoardRows bounds the rows, and the names, of one query.
	MaxBoardRows = 100
	// MaxPrizeRanks bounds the rows that come with a period's end.
	MaxPrizeRanks = 10_000
	maxPeriodsAgo = 10_000
)

// BoardChange has one of its fields.
type BoardChange struct {
	Declare *Board `json:"declare,omitempty"`
	Score   *Score `json:"score,omitempty"`
	// Handled is the ID of a PeriodEnd.
	Handled int64 `json:"handled,omitempty"`
}

// Score is one submission.
type Score struct {
	Board     string `json:"board"`
	Character int64  `json:"character"`
	Score     int64  `json:"score"`
	// At, in µs, decides the period, and the order of equal scores.
	At int64 `json:"at"`
}

// BoardQuery asks for Count rows after the first Skip, unless it names players.
type BoardQuery struct {
	Board      string `json:"board"`
	PeriodsAgo int64  `json:"periods_ago,omitempty"`
	Count      int64  `json:"count,omitempty"`
	Skip       int64  `json:"skip,omitempty"`
	// Around asks for that character's row, and Count more on each side.
	Around string `json:"around,omitempty"`
	// AroundMe is Around for the character of a client's token.
	AroundMe bool     `json:"around_me,omitempty"`
	Names    []string `json:"names,omitempty"`
}

// Check refuses a query that is past a limit.
func (q BoardQuery) Check() error {
	most := int64(MaxBoardRows)
	if q.Around != "" || q.AroundMe {
		most /= 2
	}
	switch {
	case q.Board == "" || len(q.Board) > wire.MaxName || wire.CleanText(q.Board) != q.Board:
		return fault.BadRequest.New("a board's name has 1 to %d bytes of UTF-8", wire.MaxName)
	case q.Count < 0 || q.Count > most:
		return fault.BadRequest.New("the count is %d; ask for 0 to %d rows at a time", q.Count, most)
	case q.Skip < 0:
		return fault.BadRequest.New("skip is %d; give 0 or more", q.Skip)
	case len(q.Names) > MaxBoardRows:
		return fault.BadRequest.New("there are %d names; ask for up to %d at a time", len(q.Names), MaxBoardRows)
	case q.PeriodsAgo < 0 || q.PeriodsAgo > maxPeriodsAgo:
		return fault.BadRequest.New("periods_ago is %d; give 0 for the present period, 1 for the one before, and up to %d", q.PeriodsAgo, maxPeriodsAgo)
	}
	return nil
}

// Standings are some rows of one period of a board.
type Standings struct {
	Keep   string `json:"keep"`
	Resets string `json:"resets"`
	Period
	// EndsIn is in seconds, for a client that has no clock. It is 0 if the period is over or has no end.
	EndsIn int64 `json:"ends_in"`
	// Size is how many players have a rank.
	Size int64      `json:"size"`
	Rows []BoardRow `json:"rows"`
	// Me is the character of the client that asked.
	Me int64 `json:"me,omitempty"`
}

// BoardRow is one player's rank, from 1.
type BoardRow struct {
	Rank      int64  `json:"rank"`
	Name      string `json:"name"`
	Character int64  `json:"character"`
	// Score goes as text, since Godot and browsers read JSON's numbers as floats.
	Score int64 `json:"score,string"`
}

// PeriodEndRequest asks for the first Ranks rows of a period that has ended.
type PeriodEndRequest struct {
	Board string `json:"board"`
	Ranks int64  `json:"ranks"`
}

// PeriodEnd has an ID if there is a period to handle.
type PeriodEnd struct {
	ID int64 `json:"id,omitempty"`
	// Turn grows with each period of the board that is offered.
	Turn      int64     `json:"turn,omitempty"`
	Standings Standings `json:"standings"`
	// Wait is the time until it is worth asking again.
	Wait time.Duration `json:"wait"`
}
