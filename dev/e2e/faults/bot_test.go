package faults_test

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	digInterval = 250 * time.Millisecond
	digsPerBank = 4
)

// bot is one running game, which digs and banks until its crowd leaves.
type bot struct {
	crowd   *crowd
	door    *client.Gateway
	account int64

	mu     sync.Mutex
	record record
	// dugAt has the room's time of each dig that the wallet counts.
	dugAt map[int64]int64
}

// record is what a bot has been through.
type record struct {
	// stays counts the entities that it has had.
	stays, resumes int
	// sent and answered count the digs of this stay.
	sent, answered int64
	digs, banked   int64
	answeredAt     time.Time
	longestPause   time.Duration
	// lostDigs were answered, and then missing from a save. They span lostPlay.
	lostDigs int64
	lostPlay time.Duration
	// ended is the final fault, if one came.
	ended error
}

func (b *bot) change(edit func(*record)) record {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.record)
	return b.record
}

func (b *bot) look() record { return b.change(func(*record) {}) }

func (b *bot) run(ctx context.Context) {
	back := &recovery{door: b.door, request: service.JoinRequest{Level: "lobby", Client: rand.Text()}}
	player, err := back.run(ctx, client.ErrLost)
	for back.request.Rejoin = true; err == nil && player != nil; {
		player, err = b.stay(ctx, player, back)
	}
	b.change(func(r *record) { r.ended = err })
}

// stay plays one entity. It returns the next, or nil once the bot has left.
func (b *bot) stay(ctx context.Context, player *client.Player, back *recovery) (*client.Player, error) {
	defer player.Close()
	b.change(func(r *record) { r.stays, r.sent, r.answered = r.stays+1, 0, 0 })
	var digger sync.WaitGroup
	digging, stop := context.WithCancel(ctx)
	digger.Go(func() { b.dig(digging, player) })
	defer digger.Wait()
	defer stop()
	for entity := player.Welcome().Entity; ; {
		err := b.listen(ctx, player)
		if ctx.Err() != nil {
			return nil, player.Leave(b.crowd.t.Context())
		}
		player.Close()
		back.seat, back.room = player, player.Welcome().Room
		next, err := back.run(ctx, err)
		// A bot that had given up on its socket hears of the room's end when it resumes.
		if b.crowd.insistent.Load() && hasCode(err, roomEndings) {
			back.seat, back.room = nil, ""
			next, err = back.run(ctx, client.ErrLost)
		}
		if next != player {
			return next, err
		}
		b.change(func(r *record) { r.resumes++ })
		if now := player.Welcome().Entity; now != entity {
			b.crowd.t.Errorf("account %d resumed as entity %d, and was %d", b.account, now, entity)
		}
	}
}

// dig goes on while the link is down, so that messages wait for a resume.
func (b *bot) dig(ctx context.Context, player *client.Player) {
	for pace := time.Tick(digInterval); ctx.Err() == nil; <-pace {
		b.change(func(r *record) {
			if b.crowd.resting.Load() {
				return
			}
			// The listener learns of a lost socket.
			r.sent++
			_ = player.Send("dig", r.sent)
			if r.sent%digsPerBank == 0 && !b.crowd.careless.Load() {
				_ = player.Send("bank", nil)
			}
		})
	}
}

// listen returns why the socket ended, or that it has gone silent.
func (b *bot) listen(ctx context.Context, player *client.Player) error {
	for {
		waiting, cancel := context.WithTimeout(ctx, silence)
		note, err := player.Receive(waiting)
		cancel()
		if err != nil {
			return err
		}
		b.change(func(r *record) { b.take(r, note) })
	}
}

func (b *bot) take(r *record, note wire.Message) {
	if note.Kind == wire.Failure {
		// Only a message that meets the end of a stay may fail.
		if !slices.Contains(stayEndings, note.Name) {
			b.crowd.t.Errorf("account %d got the failure %s: %s", b.account, note.Name, note.Body)
		}
		return
	}
	var content mine.Dug // A wallet has its digs under the same name.
	t := b.crowd.t
	if err := variant.Unmarshal(note.Body, &content); err != nil {
		t.Errorf("the note %s: %v", note.Name, err)
	}
	switch note.Name {
	case "loaded":
		if confirmed := b.crowd.confirm(b.account, 0); content.Digs < confirmed {
			t.Errorf("account %d loaded %d digs, after %d were confirmed", b.account, content.Digs, confirmed)
		}
		if content.Digs < r.digs {
			r.lostDigs += r.digs - content.Digs
			r.lostPlay += time.Duration(b.dugAt[r.digs]-b.dugAt[content.Digs+1]) * time.Microsecond
		}
		r.digs = content.Digs
	case "banked":
		r.banked = content.Digs
		b.crowd.confirm(b.account, content.Digs)
	case "dug":
		r.answered, r.digs = r.answered+1, r.digs+1
		if content.Number != r.answered || content.Heard != r.answered || content.Digs != r.digs {
			t.Errorf("account %d got %+v for dig %d, its %dth in all", b.account, content, r.answered, r.digs)
		}
		if !r.answeredAt.IsZero() {
			r.longestPause = max(r.longestPause, time.Since(r.answeredAt))
		}
		r.answeredAt, b.dugAt[r.digs] = time.Now(), content.At
	}
}
