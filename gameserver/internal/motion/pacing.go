package motion

import "github.com/tickhall/tickhall/internal/simulation/step"

const (
	// credit is how many steps a player may fall behind before the server takes idle ones.
	credit = 45
	// bufferSize is how many steps past the last one taken are kept.
	bufferSize = 128
	// lagMargin covers the three steps that share a payload, and ordinary jitter.
	lagMargin = 4
	// lagReview is how many payloads pass between changes of the lag.
	lagReview = 16
)

// pacing says when the server takes a player's steps. A step bears the number
// of the time at which it ends, so none can be taken early or twice.
type pacing struct {
	// taken is the last step taken, and received the last one that has an input.
	taken, received int64
	// lag is how many steps the player is kept behind the tick.
	lag      int64
	lateness lateness
}

// lastDue returns the last step to take in the tick that ends with the step now.
func (p *pacing) lastDue(now int64) int64 { return max(min(p.received, now-p.lag), now-credit) }

// noteArrival takes the last step of a payload that came at now, and reports whether it is from the future.
func (p *pacing) noteArrival(last, now int64) (future bool) {
	p.noteLateness(now - step.Time(min(last, step.At(now))))
	return last > step.At(now+futureSlack)
}

// noteLateness follows the latency, but ignores a change of one step: each change shows on other screens.
func (p *pacing) noteLateness(late int64) {
	p.lateness.add(late)
	if p.lateness.count%lagReview != 1 {
		return
	}
	wanted := int64(0)
	if usual := p.lateness.percentile(50); usual > 0 {
		wanted = min(step.At(usual)+1+lagMargin, credit)
	}
	if wanted > p.lag+1 || wanted < p.lag-1 {
		p.lag = wanted
	}
}
