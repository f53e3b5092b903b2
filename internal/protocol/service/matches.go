package service

import (
	"cmp"
	"encoding/json"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

// The calls of matchmaking. Each is safe to repeat, and gives the caller's search as it then stands.
var (
	FindMatch    = Call[AccountCall[FindMatchArgs], Search]{"find_match", Gateway}
	CancelSearch = Call[AccountCall[CancelSearchArgs], Search]{"cancel_search", Gateway}
	OwnSearch    = Call[AccountCall[Empty], Search]{"search", Gateway}
)

// OwnRating gives a rating of the caller's character.
var OwnRating = Call[AccountCall[RatingArgs], Rating]{"rating", Gateway}

// RatingChanges is the only way in which a rating is written.
var RatingChanges = Topic[RatingChange]{Name: "rating"}

// MatchRules say how a level's matches are made and begun.
type MatchRules = level.MatchRules

// FindMatchArgs puts a player, or the party that they lead, in a level's queue.
type FindMatchArgs struct {
	// ID is random, and makes a repeated call one search.
	ID          string `json:"id" validate:"required,max=64,alphanum"`
	Level       string `json:"level" validate:"required,max=128"`
	GameVersion string `json:"game_version,omitempty" validate:"max=64"`
	// Properties is a JSON object. Only searches with equal ones meet.
	Properties json.RawMessage `json:"properties,omitempty"`
}

// CancelSearchArgs names the search to end, so that a late call cannot end a newer one.
type CancelSearchArgs struct {
	ID string `json:"id" validate:"required,max=64,alphanum"`
}

// PushSearch is the kind of the push that tells a player to read their Search.
const PushSearch = "search.changed"

// Search is a player's latest search for a match. It is zero if there was none lately.
type Search struct {
	ID    string `json:"id,omitempty"`
	Level string `json:"level,omitempty"`
	// IsWaiting is set until it ends, and Seconds is how long it has waited.
	IsWaiting bool    `json:"is_waiting,omitempty"`
	Seconds   float64 `json:"seconds,omitempty"`
	// Room is the room to join, once it is found.
	Room string `json:"room,omitempty"`
	// Code and Message say why it ended with no match.
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

// Match is what a room that matchmaking made is told of itself.
type Match struct {
	Rules MatchRules `json:"rules"`
	// Seats are those of the players that it was made for.
	Seats []MatchSeat `json:"seats"`
}

// MatchSeat is a player's place in a match.
type MatchSeat struct {
	Account   int64  `json:"account"`
	Character int64  `json:"character"`
	Name      string `json:"name"`
	// Team counts from 1.
	Team   int    `json:"team"`
	Rating Rating `json:"rating"`
}

// Rating is an estimate of skill, and the standard deviation of that estimate.
type Rating struct {
	Value     float64 `json:"value"`
	Deviation float64 `json:"deviation"`
}

// MaxRating bounds a rating's value on both sides of zero.
const MaxRating = 1_000_000

// FirstRating returns the rating of a character who has none.
func FirstRating() Rating { return Rating{Value: 1500, Deviation: 500} }

// RatingChange is a change that rules made.
type RatingChange struct {
	Character int64  `json:"character"`
	Name      string `json:"name"`
	// Value is added, so that the results of two rooms both count. With Set, it replaces the rating.
	Value float64 `json:"value"`
	Set   bool    `json:"set,omitempty"`
	// Deviation is zero to leave it as it is.
	Deviation float64 `json:"deviation,omitempty"`
}

// Apply returns a rating after the change.
func (c RatingChange) Apply(before Rating) Rating {
	if c.Set {
		before.Value = 0
	}
	return Rating{Value: min(max(before.Value+c.Value, -MaxRating), MaxRating), Deviation: cmp.Or(c.Deviation, before.Deviation)}
}

// RatingArgs names a rating.
type RatingArgs struct {
	Name string `json:"name"`
}

// IsRatingName reports whether text can name a rating.
func IsRatingName(text string) bool { return level.IsRatingName(text) }
