package socket

import (
	"sync/atomic"
	"time"
)

// BatchInterval is the time between two passes of a Poller. A pass costs one wake-up, where a goroutine
// for each socket costs one for each packet. It divides no usual frame time, or some clients' clock
// samples would all wait equally long.
const BatchInterval = 5500 * time.Microsecond

// NextPass numbers the next pass, and says how far off it is. Work that is timed for a pass shares its wake-up.
func NextPass(now time.Time) (number int64, wait time.Duration) {
	sinceEpoch := time.Duration(now.UnixNano())
	return int64(sinceEpoch/BatchInterval) + 1, BatchInterval - sinceEpoch%BatchInterval
}

// Poller reads TCP sockets in batches, on Linux. Elsewhere it takes none. It runs
// goroutines only while it holds a socket. The zero value is ready for use.
type Poller struct {
	// offered counts the sockets that allow batches, and held those that are in one.
	offered, held atomic.Int64
	batches
}

// Len returns how many sockets are read in batches.
func (p *Poller) Len() int { return int(p.held.Load()) }

// adopt is called by the socket's reader, which stops reading if it succeeds. With few sockets, passes cost more than they save.
func (p *Poller) adopt(c *conn) bool { return p.offered.Load() >= int64(c.batchFrom) && p.take(c) }
