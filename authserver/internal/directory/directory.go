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
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
)

// Config is authserver.DirectoryConfig, which explains the fields, and a clock.
type Config struct {
	StartLevel, MinGameVersion  string
	MixGameVersions             bool
	LeaseTimeout, TicketLife    time.Duration
	WrongCodesPerMinute         int
	MaxSettings, MaxListedRooms int
	Groups                      groups.Reader
	// Now may be nil, for time.Now.
	Now func() time.Time
}

// Directory is safe for concurrent use. It has goroutines only while joins wait.
type Directory struct {
	db      *database.DB
	config  Config
	orders  *orderCache
	queues  joinQueues
	sweptAt atomic.Int64
}

// New returns the directory that is kept in db.
func New(db *database.DB, config Config) (*Directory, error) {
	if config.MinGameVersion != "" && versionNumbers(config.MinGameVersion) == nil {
		return nil, fmt.Errorf("the minimum game version %q does not start with a number; write it like 1.4.0", config.MinGameVersion)
	}
	config.StartLevel = cmp.Or(config.StartLevel, defaults.StartLevel)
	config.LeaseTimeout = cmp.Or(config.LeaseTimeout, defaults.LeaseTimeout)
	config.TicketLife = cmp.Or(config.TicketLife, defaults.TicketLife)
	config.WrongCodesPerMinute = cmp.Or(config.WrongCodesPerMinute, defaults.WrongCodesPerMinute)
	config.MaxSettings = cmp.Or(config.MaxSettings, defaults.MaxSettings)
	config.MaxListedRooms = cmp.Or(config.MaxListedRooms, defaults.MaxListedRooms)
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Directory{db: db, config: config, orders: newOrderCache(), queues: joinQueues{waiting: map[destination][]*queuedJoin{}}}, nil
}

// freshSince is the oldest last heartbeat of a server that counts as running.
// Half a lease allows for one lost heartbeat.
func (d *Directory) freshSince(now time.Time) int64 {
	return now.Add(-d.config.LeaseTimeout / 2).UnixMicro()
}

// newID has 80 random bits, so the id of a private room is as good as a secret.
func newID() string { return strings.ToLower(rand.Text()[:16]) }
