// Package chat keeps the chat that crosses rooms: the channels of parties and guilds, named channels, and whispers.
//
// A line is stored in a history, and pushed to those of its channel who are online.
package chat

import (
	"time"

	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	maxLength = 500
	// An account may send burst lines at once, and one a second from then on.
	burst = 5
	// historyLength lines of a history can be read, for lineLife.
	historyLength = 50
	lineLife      = 7 * 24 * time.Hour
	// reportTime is how long a line is kept past historyLength, so that a flood cannot hide it from a report.
	reportTime = 10 * time.Minute

	maxChannels = 10
	maxMembers  = 2000
)

// Store answers players. It is safe for concurrent use, and any number may share a database.
type Store struct {
	db     *database.DB
	config Config
	lines  *quota.Rate
}

// Config sets up a Store.
type Config struct {
	// NoParties and NoGuilds close the channels of parts that are turned off.
	NoParties, NoGuilds bool
	Now                 func() time.Time
}

// NewStore returns a Store on a migrated database.
func NewStore(db *database.DB, config Config) *Store {
	return &Store{db: db, config: config, lines: quota.NewRate(burst, burst*time.Second)}
}
