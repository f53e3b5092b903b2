package daemon

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

// boardNodes finds the TickhallBoard nodes of all levels, since a board is the whole game's. It looks again only when a level changes.
type boardNodes struct {
	mu     sync.Mutex
	levels []*level.Level
	nodes  []*level.Node
}

func (b *boardNodes) in(levels []*level.Level) []*level.Node {
	levels = slices.SortedFunc(slices.Values(levels), func(a, b *level.Level) int { return cmp.Compare(a.Name, b.Name) })
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Equal(levels, b.levels) {
		b.levels, b.nodes = levels, level.Boards(levels...)
	}
	return b.nodes
}
