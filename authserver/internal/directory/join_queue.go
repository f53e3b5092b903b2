package directory

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	maxBatch = 128
	// firstJoinPatience is how long a queue waits for the join that began it, which may be waiting for its own account.
	firstJoinPatience = 20 * time.Millisecond
	// batchTimeout stands in for the contexts of a batch's callers, none of whom may end it for the others.
	batchTimeout = 10 * time.Second
)

// joinQueues gathers the joins that ask for any room of one level while a transaction for that level is
// under way. They would wait for its lock anyway, and so share the next one.
type joinQueues struct {
	mutex sync.Mutex
	// waiting has a key for as long as its level is being served.
	waiting map[destination][]*queuedJoin
}

type destination struct{ level, version string }

type queuedJoin struct {
	request service.JoinRequest
	// gone is closed if the caller has given up.
	gone <-chan struct{}
	// Once done is closed, there is a ticket or an error, or with neither the join must be made alone.
	done   chan struct{}
	ticket service.Ticket
	err    error
}

// joinInTurn makes a join at once if none to its level is under way, and otherwise in a batch.
func (d *Directory) joinInTurn(ctx context.Context, request service.JoinRequest) (service.Ticket, error) {
	to := destination{request.Level, request.GameVersion}
	join := &queuedJoin{request: request, gone: ctx.Done(), done: make(chan struct{})}
	if d.queues.add(to, join) {
		serving := time.AfterFunc(firstJoinPatience, func() { d.serveQueue(context.WithoutCancel(ctx), to) })
		defer func() {
			if serving.Stop() {
				serving.Reset(0)
			}
		}()
		return d.joinAlone(ctx, request)
	}
	select {
	case <-join.done:
	case <-ctx.Done():
		return service.Ticket{}, ctx.Err()
	}
	if join.ticket.Ticket == "" && join.err == nil {
		return d.joinAlone(ctx, request)
	}
	return join.ticket, join.err
}

func (d *Directory) serveQueue(ctx context.Context, to destination) {
	for batch := d.queues.take(to); len(batch) > 0; batch = d.queues.take(to) {
		ctx, cancel := context.WithTimeout(ctx, batchTimeout)
		tickets, err := d.joinBatch(ctx, batch)
		cancel()
		for _, join := range batch {
			join.ticket, join.err = tickets[join], err
			close(join.done)
		}
	}
}

// add queues a join, unless it is the first, whose caller must then see that the queue is served.
func (q *joinQueues) add(to destination, join *queuedJoin) (isFirst bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	waiting, served := q.waiting[to]
	if served {
		waiting = append(waiting, join)
	}
	q.waiting[to] = waiting
	return !served
}

// take returns the oldest joins that are still wanted. With none, the queue is no longer served.
func (q *joinQueues) take(to destination) []*queuedJoin {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	waiting := slices.DeleteFunc(q.waiting[to], func(join *queuedJoin) bool {
		select {
		case <-join.gone:
			return true
		default:
			return false
		}
	})
	size := min(len(waiting), maxBatch)
	if q.waiting[to] = waiting[size:]; size == 0 {
		delete(q.waiting, to)
	}
	return waiting[:size:size]
}
