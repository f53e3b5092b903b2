package nav

// What a search costs, in units of one step over ground that the grid knows.
const (
	// surveyCost is for a cell whose edges must be tried against the walls.
	surveyCost = 100
	perTick    = 1000 * surveyCost
)

// Budget bounds the searching of one tick, for all the grids of a room.
// A search that it cuts short goes on in later ticks, before any newer one.
type Budget struct {
	left  int
	queue []*Route
}

// Refill begins a tick, and spends it on the searches that wait.
func (b *Budget) Refill() {
	b.left = perTick
	for len(b.queue) > 0 {
		r := b.queue[0]
		if r.era == r.grid.era && r.wanted != none && r.searchFor(r.wanted) == Searching {
			return
		}
		r.queued, b.queue[0], b.queue = false, nil, b.queue[1:]
	}
}

func (b *Budget) postpone(r *Route, wanted int32) {
	if r.wanted = wanted; !r.queued {
		r.queued, b.queue = true, append(b.queue, r)
	}
}
