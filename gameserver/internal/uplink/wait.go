package uplink

import (
	"context"
	"math/rand/v2"
	"time"
)

// backoff spaces out retries. Its zero value starts with the shortest wait.
type backoff struct{ span time.Duration }

// wait pauses, for longer each time, and reports whether ctx is still live.
// The pause is random, so that an outage's end does not bring all at once.
func (b *backoff) wait(ctx context.Context) bool {
	b.span = min(max(2*b.span, 8*time.Millisecond), 500*time.Millisecond)
	return pause(ctx, b.span/2+rand.N(b.span/2))
}

func pause(ctx context.Context, span time.Duration) bool {
	select {
	case <-time.After(span):
		return true
	case <-ctx.Done():
		return false
	}
}
