package script

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
)

// vectorSize is that of an item of a PackedVector3Array.
const vectorSize = 12

// steps has Godot move the players of the mode scripted, each by their own script.
type steps struct {
	*Session
	stage *motion.Stage

	// These are kept from tick to tick, for their memory.
	ids   []int64
	due   []dueSteps
	order []*motion.Scripted
	batch []byte
}

type dueSteps struct {
	player      *motion.Scripted
	first, last int64
}

func addSteps(session *Session) {
	stage, found := gameserver.Find[*motion.Stage](session.Room)
	if !found {
		return
	}
	s := &steps{Session: session, stage: stage}
	stage.TakeSteps = s.take
	s.opening["geometry"] = stage.Geometry()
	s.Room.OnJoin(func(p *gameserver.Player) { stage.Player(p.ID()).NotePlaced() })
	s.OnCatchUp(s.tellChanges)
	s.Serve("step_layout", func(p *gameserver.Player, layout string) { stage.Player(p.ID()).SetLayout([]byte(layout)) })
	s.Serve("step_state", func(p *gameserver.Player, number int64, state []byte) {
		stage.Player(p.ID()).SetBody(movewire.Body{Step: number, State: state})
	})
}

func (s *steps) tellChanges() {
	if changes := s.stage.TakeChanges(); len(changes) > 0 {
		s.Tell("step_scenery", changes)
	}
	for _, p := range s.Room.Players() {
		changes, isNew := s.stage.Player(p.ID()).TakeChanges()
		if !isNew {
			continue
		}
		if changes.Place != nil {
			s.Tell("step_teleport", p, *changes.Place)
		}
		s.Tell("step_changes", p, changes.Push, changes.Frozen)
	}
}

func (s *steps) take() {
	s.tellChanges()
	s.fillBatch()
	vectors := Ask[[]byte](s.Session, "steps", s.stage.Now(), s.ids, s.batch)
	if len(vectors) != vectorSize*(len(s.order)+len(s.due)) {
		s.fail(errors.New("the players' steps gave no result; mend the script error that the log shows"))
	}
	for i, player := range s.order {
		player.Reach(vectorAt(vectors, i))
	}
	for i, due := range s.due {
		due.player.Face(vectorAt(vectors, len(s.order)+i))
	}
}

// fillBatch lists the oldest steps first, so that Godot places the lifts once for each number.
// An entry is the player's index, how many steps before now it is, and the input.
func (s *steps) fillBatch() {
	s.ids, s.due, s.order, s.batch = s.ids[:0], s.due[:0], s.order[:0], s.batch[:0]
	now := s.stage.Now()
	oldest := now
	for _, p := range s.Room.Players() {
		due := dueSteps{player: s.stage.Player(p.ID())}
		due.first, due.last = due.player.TakeDue()
		s.ids, s.due, oldest = append(s.ids, p.ID()), append(s.due, due), min(oldest, due.first)
	}
	for number := oldest; number <= now; number++ {
		for index, due := range s.due {
			if due.first <= number && number <= due.last {
				s.batch = binary.LittleEndian.AppendUint32(s.batch, uint32(index))
				s.batch = binary.LittleEndian.AppendUint32(s.batch, uint32(now-number))
				s.batch, s.order = append(s.batch, due.player.Input(number)...), append(s.order, due.player)
			}
		}
	}
}

func vectorAt(vectors []byte, index int) gameserver.Vec {
	part := func(axis int) float64 {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(vectors[vectorSize*index+4*axis:])))
	}
	return gameserver.Vec{X: part(0), Y: part(1), Z: part(2)}
}
