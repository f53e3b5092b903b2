package gameserver

import (
	"bytes"
	"maps"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Any save may be one side of a trade, so a batch encodes them all. A room then
// waits a tick for each saveBytesPerTick of that, and those who leave meanwhile share the next batch.
const (
	saveBytesPerTick = 256 << 10
	longestSavePause = 2 * wire.TicksPerSecond
)

// takeLastSave puts a leaver into the next batch, which also releases their lease.
func (r *Room) takeLastSave(p *Player) {
	r.takeSave(p)
	r.batch.Release, r.saveDue = append(r.batch.Release, p.Account()), true
	p.save.final = maps.Clone(p.save.file.Parts)
	p.watchForLateWrites()
	r.records.noteLeaver(p)
}

func (r *Room) takeSave(p *Player) (size int) {
	content := p.encodeSave()
	if !bytes.Equal(content, p.save.last) {
		if r.batch.Saves == nil {
			r.batch.Saves = map[int64]service.Save{}
		}
		r.batch.Saves[p.Account()] = service.Save{Data: content, Level: p.save.file.Level}
	}
	p.save.last = content
	return len(content)
}

// prepareSavesIfDue runs the hooks that come before a batch, and reports whether this tick has one.
func (r *Room) prepareSavesIfDue() bool {
	if !r.saveDue || r.tick < r.nextSaveTick && !r.closed {
		return false
	}
	for _, p := range r.players {
		runEach(r.hooks.save, p)
	}
	runAll(r.hooks.batch)
	return true
}

// storeSaves hands the ledger every changed save, as of this tick, as one batch.
func (r *Room) storeSaves() {
	encoded := r.takeRoomSave()
	for _, p := range r.players {
		encoded += r.takeSave(p)
	}
	// A pause longer than the save interval would let a crash lose more than that.
	r.nextSaveTick = r.tick + int64(min(encoded/saveBytesPerTick, longestSavePause, int(r.setup.Limits.SaveInterval/TickInterval)))
	batch, waiting := r.batch, r.whenStored
	r.batch, r.whenStored, r.saveDue = seat.Batch{}, nil, false
	r.records.closeAdditions()
	if len(waiting) > 0 {
		finish := r.startPending()
		batch.Stored = func(err error) {
			finish(func() {
				if err == nil {
					runAll(waiting)
				}
			})
		}
	}
	r.setup.Ledger.Commit(batch)
}
