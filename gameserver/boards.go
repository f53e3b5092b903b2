package gameserver

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Keep is what a leaderboard keeps of each player's scores.
type Keep string

// The ways to keep scores. Only KeepLowest ranks a lower score first. A sum stops at the limits of an int64.
const (
	KeepHighest Keep = service.KeepHighest
	KeepLowest  Keep = service.KeepLowest
	KeepSum     Keep = service.KeepSum
	KeepLatest  Keep = service.KeepLatest
)

// Resets is how often a leaderboard starts afresh.
type Resets string

// The lengths of a leaderboard's periods.
const (
	ResetsNever  Resets = "never"
	ResetsDaily  Resets = "daily"
	ResetsWeekly Resets = "weekly"
	ResetsSeason Resets = "season"
)

const maxSeasonDays = 3650

// Board declares a leaderboard, as a TickhallBoard node does. A board that
// nobody declared keeps each player's highest score for ever.
type Board struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// Name is what rules submit to and clients read: see [IsName].
	Name string
	// Keep is KeepHighest if it is empty.
	Keep Keep
	// Resets is ResetsNever if it is empty.
	Resets Resets
	// Starts is when period 1 starts, so it sets the hour and the weekday of each reset.
	// If it is zero, that is Monday 2024-01-01 00:00 UTC.
	Starts time.Time
	// SeasonDays is the length of a period under ResetsSeason.
	SeasonDays int
	// Stat, unless empty, is a stock stat that feeds the board. A sum gets each gain, and any other board each new value.
	Stat string
}

func (b Board) forService() (service.Board, error) {
	declared := service.Board{Name: b.Name, Keep: string(b.Keep), Resets: string(b.Resets), Origin: b.Starts.UnixMicro()}
	days, known := map[Resets]int{ResetsNever: 0, ResetsDaily: 1, ResetsWeekly: 7, ResetsSeason: b.SeasonDays}[b.Resets]
	declared.Every = int64(days) * (24 * time.Hour).Microseconds()
	switch {
	case !slices.Contains([]Keep{KeepHighest, KeepLowest, KeepSum, KeepLatest}, b.Keep):
		return declared, fmt.Errorf("it cannot keep %q; choose highest, lowest, sum or latest", b.Keep)
	case !known:
		return declared, fmt.Errorf("it cannot reset %q; choose never, daily, weekly or season", b.Resets)
	case b.Resets == ResetsSeason && (days < 1 || days > maxSeasonDays):
		return declared, fmt.Errorf("a season has 1 to %d days, not %d", maxSeasonDays, days)
	case b.Starts.Year() < 1970 || b.Starts.Year() > 9999:
		return declared, errors.New("it must start in a year from 1970 to 9999")
	}
	return declared, checkName(b.Name)
}

// DeclareBoard sets a leaderboard's rules for all servers, in place of earlier ones. Call it in the game function.
// A new schedule, or a change to or from KeepLowest, starts an empty period. It fails only for a bad field.
func (r *Room) DeclareBoard(board Board) error {
	board.Keep, board.Resets = cmp.Or(board.Keep, KeepHighest), cmp.Or(board.Resets, ResetsNever)
	if board.Starts.IsZero() {
		board.Starts = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	declared, err := board.forService()
	if err != nil {
		return fmt.Errorf("the board %.80q: %w", board.Name, err)
	}
	r.boards = append(slices.DeleteFunc(slices.Clone(r.boards), func(b Board) bool { return b.Name == board.Name }), board)
	publish(r, service.BoardChanges, service.BoardChange{Declare: &declared})
	return nil
}

// DeclaredBoards returns the leaderboards that a room declared, and those of the TickhallBoard nodes
// in all the server's levels. Do not change the slice.
// It is for the stock rules, and is not part of the compatibility promise.
func DeclaredBoards(r *Room) []Board { return r.boards }

// declareLevelBoards takes the first node of each name, so that all rooms agree.
func (r *Room) declareLevelBoards() {
	seen := map[string]Board{}
	for _, node := range r.setup.Boards {
		board, err := boardOf(node.Values)
		if first, twice := seen[board.Name]; twice {
			if !reflect.DeepEqual(first, board) {
				r.Log().Error("two TickhallBoard nodes give one board different rules, so one is ignored; keep only one", "board", board.Name)
			}
			continue
		}
		if seen[board.Name] = board; err == nil {
			err = r.DeclareBoard(board)
		}
		if err != nil {
			r.Log().Error("a TickhallBoard is left out", "node", node.Path, "error", err)
		}
	}
}

func boardOf(values Values) (board Board, err error) {
	text := func(key string) string {
		value, _ := values[key].(string)
		return value
	}
	board = Board{
		Name: text("board_name"), Keep: Keep(text("keep")), Resets: Resets(text("resets")),
		SeasonDays: int(values.Float("season_days")), Stat: text("stat"),
	}
	if starts := strings.TrimSpace(text("starts")); starts != "" {
		const layout = "2006-01-02 15:04"
		if len(starts) == len(time.DateOnly) {
			starts += " 00:00"
		}
		if board.Starts, err = time.Parse(layout, starts); err != nil {
			err = fmt.Errorf("the start %q is no date; write it as 2030-01-31 or 2030-01-31 18:00, in UTC", text("starts"))
		}
	}
	return board, err
}

// SubmitScore gives a leaderboard a score of the player's character. It waits for nothing, and is stored
// within a second, together with the players' saves. A bad name, or a player who has left, is logged and dropped.
func (p *Player) SubmitScore(board string, score int64) {
	r, err := p.room, checkName(board)
	if p.save.final != nil {
		err = errors.New("the player has left; check IsRemoved first")
	}
	if err != nil {
		r.logDropped("SubmitScore", board, err)
		return
	}
	publish(r, service.BoardChanges, service.BoardChange{
		Score: &service.Score{Board: board, Character: p.Character(), Score: score, At: r.Now().UnixMicro()},
	})
}
