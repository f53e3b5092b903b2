// Package directory knows the game servers and their rooms, and gets players
// into them. All its state is in the database, so any number of authservers can
// share one.
//
//	places, err := directory.New(db, directory.Config{})
//	ticket, err := places.Join(ctx, service.JoinRequest{Token: token, Level: "town"})
package directory

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/database"
)

// Config sets up a Directory. The zero value of each field is its default, and
// authservers that share a database need the same values.
type Config struct {
	// StartLevel is where a join with no level takes a player who has no save. The default is lobby.
	StartLevel string
	// MinGameVersion, such as 1.4, turns away older games and those that state no version.
	MinGameVersion string
	// MixGameVersions lets different versions of the game share a room.
	MixGameVersions bool
	// LeaseTime is how long a silent game server keeps its players' saves. The default is 10 s.
	LeaseTime time.Duration
	// TicketTime is how long a ticket lasts. The default is 30 s.
	TicketTime time.Duration
	// WrongCodesPerMinute limits one account's wrong room codes. The default is 10; negative means no limit.
	WrongCodesPerMinute int
	// MaxSettings limits a room's settings, in bytes of JSON. The default is 1 KiB.
	MaxSettings int
	// MaxListedRooms limits one list of rooms. The default is 100.
	MaxListedRooms int
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

// Directory is safe for concurrent use, and starts no goroutine.
type Directory struct {
	db      *database.DB
	config  Config
	board   *board
	sweptAt atomic.Int64
}

// New returns the directory that is kept in db.
func New(db *database.DB, config Config) (*Directory, error) {
	if config.LeaseTime < 0 || config.TicketTime < 0 || config.MaxSettings < 0 || config.MaxListedRooms < 0 {
		return nil, errors.New("the lease time, the ticket time and the limits on settings and listed rooms cannot be negative; leave them out for their defaults")
	}
	if config.MinGameVersion != "" && versionNumbers(config.MinGameVersion) == nil {
		return nil, fmt.Errorf("the minimum game version %q does not start with a number; write it like 1.4.0", config.MinGameVersion)
	}
	config.StartLevel = cmp.Or(config.StartLevel, "lobby")
	config.LeaseTime = cmp.Or(config.LeaseTime, 10*time.Second)
	config.TicketTime = cmp.Or(config.TicketTime, 30*time.Second)
	config.WrongCodesPerMinute = cmp.Or(config.WrongCodesPerMinute, 10)
	config.MaxSettings = cmp.Or(config.MaxSettings, 1<<10)
	config.MaxListedRooms = cmp.Or(config.MaxListedRooms, 100)
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Directory{db: db, config: config, board: newBoard()}, nil
}

// freshSince is the oldest last heartbeat of a server that counts as running.
// Half a lease allows for one lost heartbeat.
func (d *Directory) freshSince(now time.Time) int64 {
	return now.Add(-d.config.LeaseTime / 2).UnixMicro()
}

// newID has 80 random bits, so the id of a private room is as good as a secret.
func newID() string { return strings.ToLower(rand.Text()[:16]) }
