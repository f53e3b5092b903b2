// Package bots plays many clients at once, and measures what they get.
//
//	crowd, err := bots.NewCrowd(bots.Guests{URL: url, Level: "lobby"}.Join)
//	defer crowd.Close()
//	crowd.Grow(ctx, 1000, 5*time.Second)
//	figures := crowd.Take().Figures()
//
// One goroutine paces every bot and finds the sockets that have data, so a
// crowd wakes a thousand times a second whatever its size.
package bots

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// A tick has so many phases, over which the bots' messages are spread.
	phases    = 50
	phaseTime = wire.TickInterval / phases

	joinsAtOnce  = 64
	joinTimeout  = 20 * time.Second
	leaveTimeout = 3 * time.Second
)

// Join connects one bot to a server.
type Join func(ctx context.Context, bot *Bot) (Connection, error)

// Connection is how a bot plays.
type Connection interface {
	// Send sends this tick's message. A failure shows in Wait.
	Send()
	// Wait returns why the connection ended, or when ctx does.
	Wait(ctx context.Context) error
	// Leave ends the connection.
	Leave(ctx context.Context)
}

// Count says what has become of the bots.
type Count struct {
	// Joined counts all who got in. Failed counts those who did not, and those who were cut off.
	Joined, Failed, Playing int
	// Causes holds the failures by code.
	Causes map[string]Cause
}

// NoConnection is the code of a failure that the server gave no reason for.
const NoConnection = "no_connection"

// Cause is one kind of failure.
type Cause struct {
	Bots    int    `json:"bots"`
	Message string `json:"message"`
}

// Crowd is a set of bots. Its methods are safe for concurrent use, but for Grow.
type Crowd struct {
	join    Join
	sockets *batch
	made    int

	playing    context.Context
	stop       context.CancelFunc
	bots       sync.WaitGroup
	stopPacing func()

	mu      sync.Mutex
	byPhase [phases][]*Bot
	count   Count
	tally   *Tally
}

// NewCrowd returns a crowd with no bots.
func NewCrowd(join Join) (*Crowd, error) {
	sockets, err := newBatch()
	if err != nil {
		return nil, err
	}
	c := &Crowd{join: join, sockets: sockets, tally: &Tally{}, count: Count{Causes: map[string]Cause{}}}
	c.playing, c.stop = context.WithCancel(context.Background())
	done := make(chan struct{})
	var pacer sync.WaitGroup
	pacer.Go(func() { c.pace(done) })
	c.stopPacing = func() {
		close(done)
		pacer.Wait()
	}
	return c, nil
}

// Grow adds bots, evenly over the ramp, and returns when each has joined or
// failed. It gives up at a rate limit, or if the first bot fails. The bots that
// it did not try then count as failed too.
func (c *Crowd) Grow(ctx context.Context, count int, ramp time.Duration) {
	joins, gaveUp := errgroup.WithContext(ctx)
	joins.SetLimit(joinsAtOnce)
	start, tried := time.Now(), 0
	for ; tried < count && gaveUp.Err() == nil; tried++ {
		bot := &Bot{Number: c.made, Dialer: &websocket.Dialer{NetDialContext: c.sockets.dial}, crowd: c}
		c.made++
		joins.Go(func() error {
			if err := c.admit(ctx, bot); bot.Number == 0 || fault.RateLimited.Is(err) {
				return err
			}
			return nil
		})
		select {
		case <-time.After(time.Until(start.Add(ramp / time.Duration(count) * time.Duration(tried+1)))):
		case <-gaveUp.Done():
		}
	}
	if err := joins.Wait(); err != nil && ctx.Err() == nil {
		c.fail(count-tried, err)
	}
}

func (c *Crowd) admit(ctx context.Context, bot *Bot) (err error) {
	joining, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	if bot.connection, err = c.join(joining, bot); err != nil {
		if ctx.Err() == nil {
			c.fail(1, err)
		}
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	phase := &c.byPhase[bot.Number%phases]
	*phase = append(*phase, bot)
	c.count.Joined++
	c.count.Playing++
	c.bots.Go(func() {
		err := bot.connection.Wait(c.playing)
		c.mu.Lock()
		// The pacer may be walking the old slice.
		*phase = slices.DeleteFunc(slices.Clone(*phase), func(other *Bot) bool { return other == bot })
		c.count.Playing--
		c.mu.Unlock()
		if c.playing.Err() == nil {
			c.fail(1, err)
		}
		leaving, cancel := context.WithTimeout(context.Background(), leaveTimeout)
		defer cancel()
		bot.connection.Leave(leaving)
	})
	return nil
}

func (c *Crowd) fail(bots int, err error) {
	code, message := NoConnection, err.Error()
	if refusal, named := errors.AsType[*fault.Error](err); named {
		code, message = refusal.Code, refusal.Message
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count.Failed += bots
	c.count.Causes[code] = Cause{c.count.Causes[code].Bots + bots, message}
}

func (c *Crowd) pace(done <-chan struct{}) {
	start := time.Now()
	for next := int64(0); ; time.Sleep(time.Until(start.Add(time.Duration(next) * phaseTime))) {
		select {
		case <-done:
			return
		default:
		}
		// A crowd that is a whole tick late skips messages, which Figures shows.
		now := int64(time.Since(start) / phaseTime)
		for next = max(next, now-phases+1); next <= now; next++ {
			c.mu.Lock()
			due := c.byPhase[next%phases]
			c.mu.Unlock()
			for _, bot := range due {
				bot.connection.Send()
			}
		}
		c.sockets.wakeReaders()
	}
}

// Count returns what has become of the bots so far.
func (c *Crowd) Count() Count {
	c.mu.Lock()
	defer c.mu.Unlock()
	count := c.count
	count.Causes = maps.Clone(count.Causes)
	return count
}

// Take returns what was measured since the last Take.
func (c *Crowd) Take() *Tally {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A bot that gets nothing has no gap to report, yet it is owed snapshots.
	overdue := time.Now().Add(-2 * wire.TickInterval)
	for _, bots := range c.byPhase {
		for _, bot := range bots {
			bot.countUpTo(overdue)
		}
	}
	taken := c.tally
	c.tally = &Tally{}
	return taken
}

// Close makes every bot leave.
func (c *Crowd) Close() {
	c.stop()
	c.bots.Wait()
	c.stopPacing()
	c.sockets.close()
}
