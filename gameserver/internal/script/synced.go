package script

import (
	"cmp"
	"errors"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// A step is drawn as a teleport if it is longer than these, in one tick, and leapFactor times the step before.
const (
	leapPixels = 100
	leapMetres = 2
	leapFactor = 8
)

var errUnevenBatch = errors.New("the lists of a batch differ in length; use the add-on of the server's version")

// syncedState is what Go keeps of a node that has a TickhallSync.
type syncedState struct {
	radius   float64
	isTarget bool
	// movedIn is the last batch that had the node, and step how far that took it.
	movedIn int64
	step    float64
}

// newcomer is a node that is about to become an entity.
type newcomer struct {
	Kind     string
	Position gameserver.Vec
	// Owner is a player's id, or zero.
	Owner int64
	// Health is zero for a node that starts with all of it.
	Health, MaxHealth int64
	Radius            float64
	// Source names the property that tells clients which scene or node it is, and Origin is its value.
	Source string
	Origin []byte
}

// synced makes entities of Godot's nodes, and has them follow those nodes.
type synced struct {
	*bodies
	// moving holds those that the last batch had.
	moving  []*body
	batches int64
	// elapsed is longer than a tick when the room has skipped some.
	tickedAt time.Time
	elapsed  time.Duration
}

func addSynced(b *bodies) {
	y := &synced{bodies: b, tickedAt: b.Room.Now(), elapsed: gameserver.TickInterval}
	b.Room.OnTick(func() {
		y.tickedAt, y.elapsed = b.Room.Now(), max(b.Room.Now().Sub(y.tickedAt), gameserver.TickInterval)
	})
	b.Serve("spawn", y.spawn)
	b.Serve("despawn", y.despawn)
	b.Serve("motion", y.move)
	b.Serve("properties", y.setProperties)
	addSyncedCombat(b)
}

// spawn returns each entity's id, or zero for one that the room cannot take.
func (y *synced) spawn(newcomers []newcomer) []int64 {
	ids := make([]int64, len(newcomers))
	for i, n := range newcomers {
		spawn := y.Room.Spawn
		if n.Owner != 0 {
			owner := y.player(n.Owner)
			if owner == nil {
				continue
			}
			spawn = owner.Spawn
		}
		e := spawn(n.Kind, n.Position)
		made := y.byID[e.ID()]
		if made == nil {
			continue
		}
		made.isMade, made.position, made.synced = true, e.Position(), &syncedState{radius: n.Radius}
		e.Set(n.Source, gameserver.Raw(n.Origin))
		if most := max(n.MaxHealth, n.Health); most > 0 && y.stats != nil {
			y.stats.SetMaxHealth(e, cmp.Or(n.Health, most))
			y.stats.ChangeMaxHealth(e, most)
		}
		ids[i] = e.ID()
	}
	return ids
}

func (y *synced) despawn(ids []int64) {
	for _, id := range ids {
		if gone := y.byID[id]; gone != nil {
			gone.isMade = false
			gone.Remove()
		}
	}
}

// move takes the nodes whose transform changed in this turn. The others have stopped.
func (y *synced) move(ids []int64, positions, rotations []gameserver.Vec) error {
	if len(positions) != len(ids) || len(rotations) != len(ids) {
		return errUnevenBatch
	}
	y.batches++
	before := len(y.moving)
	for i, id := range ids {
		if each := y.byID[id]; each != nil && each.synced != nil {
			y.moveTo(each, positions[i])
			each.SetRotation(rotations[i])
			y.moving = append(y.moving, each)
		}
	}
	for _, each := range y.moving[:before] {
		if each.synced.movedIn != y.batches {
			each.MoveTo(each.Position(), gameserver.Vec{})
			each.synced.step = 0
		}
	}
	y.moving = append(y.moving[:0], y.moving[before:]...)
	return nil
}

// moveTo takes the velocity from the motion itself, so it is right however the script moves its node.
func (y *synced) moveTo(each *body, position gameserver.Vec) {
	leap := float64(leapPixels)
	if y.Room.Level().Dimensions == 3 {
		leap = leapMetres
	}
	state := each.synced
	velocity := position.Sub(each.position).Scale(1 / y.elapsed.Seconds())
	step := velocity.Length() * gameserver.TickInterval.Seconds()
	if state.movedIn == 0 || step > max(leap, leapFactor*state.step) {
		each.MoveTo(position, gameserver.Vec{})
		each.Teleport(position)
	} else {
		each.MoveTo(position, velocity)
	}
	each.position, state.step, state.movedIn = each.Position(), step, y.batches
}

func (y *synced) setProperties(ids []int64, names []string, values [][]byte, private bool) error {
	if len(names) != len(ids) || len(values) != len(ids) {
		return errUnevenBatch
	}
	for i, id := range ids {
		switch e := y.Room.Entity(id); {
		case e == nil:
		case private:
			e.SetPrivate(names[i], gameserver.Raw(values[i]))
		default:
			e.Set(names[i], gameserver.Raw(values[i]))
		}
	}
	return nil
}
