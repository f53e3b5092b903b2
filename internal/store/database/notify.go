package database

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	notifyChannel = "tickhall"
	// quickPoll stands in for LISTEN, which a pooler does not pass on.
	quickPoll = 50 * time.Millisecond
	// slowPoll finds what no notification told of, such as a command's write to SQLite.
	slowPoll = time.Second
)

// notifier wakes those who wait for a commit that called Notify.
type notifier struct {
	// direct is nil unless Postgres can be listened to.
	direct    *pgx.ConnConfig
	start     sync.Once
	stop      func()
	listening atomic.Bool

	mu   sync.Mutex
	next chan struct{}
}

// Notify ends every wait of AwaitNotify, in any process, once tx has committed.
func (tx *Tx) Notify(ctx context.Context) (err error) {
	if tx.notifies = true; tx.postgres {
		_, err = tx.Exec(ctx, `NOTIFY `+notifyChannel)
	}
	return err
}

// AwaitNotify calls done until it reports true or fails: at once, after each
// Notify, and now and then besides. It returns nil also when patience runs out.
func (db *DB) AwaitNotify(ctx context.Context, patience time.Duration, done func() (bool, error)) error {
	n := db.notifier
	n.start.Do(n.startListening)
	giveUp := time.After(patience)
	for {
		woken, poll := n.nextWake(), slowPoll
		if db.postgres && !n.listening.Load() {
			poll = quickPoll
		}
		if finished, err := done(); finished || err != nil {
			return err
		}
		select {
		case <-woken:
		case <-time.After(poll):
		case <-giveUp:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (n *notifier) nextWake() <-chan struct{} {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.next == nil {
		n.next = make(chan struct{})
	}
	return n.next
}

func (n *notifier) wake() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.next != nil {
		close(n.next)
		n.next = nil
	}
}

func (n *notifier) startListening() {
	if n.direct == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for ctx.Err() == nil {
			n.listen(ctx)
			select {
			case <-time.After(slowPoll):
			case <-ctx.Done():
			}
		}
	})
	n.stop = func() {
		cancel()
		running.Wait()
	}
}

// listen returns when its connection fails. The polls that take over report the cause.
func (n *notifier) listen(ctx context.Context) {
	conn, err := pgx.ConnectConfig(ctx, n.direct)
	if err != nil {
		return
	}
	for _, err = conn.Exec(ctx, `LISTEN `+notifyChannel); err == nil; _, err = conn.WaitForNotification(ctx) {
		n.listening.Store(true)
		n.wake()
	}
	n.listening.Store(false)
	n.wake()
	_ = conn.Close(ctx)
}

func (n *notifier) close() {
	if n == nil {
		return
	}
	if n.start.Do(func() {}); n.stop != nil {
		n.stop()
	}
}
