package socket

import (
	"sync/atomic"
	"time"
)

// BatchInterval is the time between two passes of a Poller. A pass costs one
// wake-up, where a goroutine for each socket costs one for each packet.
const BatchInterval = 5 * time.Millisecond

// Poller reads plain TCP sockets in batches, on Linux. Elsewhere it takes none.
// It runs a goroutine only while it holds a socket.
type Poller struct {
	threshold int64
	offered   atomic.Int64
	batch
}

// NewPoller returns a poller that leaves sockets to their own goroutines until
// it has been offered threshold of them: below that, its passes cost more.
func NewPoller(threshold int) *Poller { return &Poller{threshold: int64(threshold)} }

// adopt is called by the socket's reader, which stops reading if it succeeds.
func (p *Poller) adopt(s *Socket) bool { return p.offered.Load() >= p.threshold && p.take(s) }
