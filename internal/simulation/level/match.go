package level

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The largest match. The matcher keeps a team's possible sizes in the bits of one word.
const (
	MaxTeamSize     = 50
	MaxMatchPlayers = 100
)

// MatchRules are the values of a scene's TickhallMatch node. Times are in seconds.
type MatchRules struct {
	Teams    int `json:"teams"`
	TeamSize int `json:"team_size"`
	// After a wait of ShortAfter, MinTeams teams of MinTeamSize are enough. Zero is never.
	ShortAfter  float64 `json:"short_after"`
	MinTeams    int     `json:"min_teams"`
	MinTeamSize int     `json:"min_team_size"`

	RatingName string `json:"rating_name"`
	// RatingWindow grows by WindowGrowth each second, up to MaxWindow unless that is zero.
	RatingWindow float64 `json:"rating_window"`
	WindowGrowth float64 `json:"window_growth"`
	MaxWindow    float64 `json:"max_window"`

	ArrivalTime float64 `json:"arrival_time"`
	// ReadyTime is zero if players are not asked whether they are ready.
	ReadyTime        float64 `json:"ready_time"`
	FindReplacements bool    `json:"find_replacements"`
}

// DefaultMatchRules returns the values of a new TickhallMatch node in a level of that name.
func DefaultMatchRules(level string) MatchRules {
	return MatchRules{Teams: 2, TeamSize: 1, MinTeams: 2, MinTeamSize: 1, RatingName: level, RatingWindow: 100, WindowGrowth: 20, ArrivalTime: 20}
}

// IsRatingName reports whether text has 1 to 128 characters, and no control character.
func IsRatingName(text string) bool {
	return text != "" && utf8.ValidString(text) && utf8.RuneCountInString(text) <= 128 && !strings.ContainsFunc(text, unicode.IsControl)
}

func (l *Level) addMatch(node *Node) (err error) {
	if l.Match != nil {
		return errors.New("the level has two TickhallMatch nodes; delete one")
	}
	read := func(key string, otherwise, least, most float64) float64 {
		if node.Values[key] == nil {
			return otherwise
		}
		value := node.Values.Float(key)
		if !(value >= least && value <= most) {
			err = cmp.Or(err, fmt.Errorf("%s is %v; set it from %v to %v", key, node.Values[key], least, most))
		}
		return value
	}
	count := func(key string, otherwise, most int) int { return int(read(key, float64(otherwise), 1, float64(most))) }
	const hour, widest = 3600, 1_000_000
	r := DefaultMatchRules(l.Name)
	r.Teams, r.TeamSize = count("teams", r.Teams, MaxMatchPlayers), count("team_size", r.TeamSize, MaxTeamSize)
	r.MinTeams = min(count("min_teams", r.MinTeams, MaxMatchPlayers), r.Teams)
	r.MinTeamSize = min(count("min_team_size", r.MinTeamSize, MaxTeamSize), r.TeamSize)
	r.ShortAfter, r.ReadyTime = read("short_after", 0, 0, hour), read("ready_time", 0, 0, hour)
	r.RatingWindow, r.WindowGrowth = read("rating_window", r.RatingWindow, 0, widest), read("window_growth", r.WindowGrowth, 0, widest)
	r.MaxWindow, r.ArrivalTime = read("max_window", 0, 0, widest), read("arrival_time", r.ArrivalTime, 1, 120)
	name, _ := node.Values["rating_name"].(string)
	r.RatingName, r.FindReplacements = cmp.Or(name, r.RatingName), node.Values["find_replacements"] == true
	switch players := r.Teams * r.TeamSize; {
	case err != nil:
		return err
	case players > MaxMatchPlayers:
		return fmt.Errorf("its teams hold %d players, over the limit of %d; lower teams or team_size", players, MaxMatchPlayers)
	case players > l.Settings.Capacity:
		return fmt.Errorf("its teams hold %d players, and a room only %d; raise the TickhallLevel's capacity", players, l.Settings.Capacity)
	case !IsRatingName(r.RatingName):
		return errors.New("rating_name must be plain text of at most 128 characters")
	}
	l.Match = &r
	return nil
}
