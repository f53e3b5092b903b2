package gameserver

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
)

// Players returns the room's players, hidden ones too, in the order in which they
// joined. The slice is the caller's own, as are those of the other queries.
func (r *Room) Players() []*Player { return slices.Clone(r.players) }

// Entity returns the entity with an id, or nil.
func (r *Room) Entity(id int64) *Entity { return r.entities[id] }

// Entities returns every entity, players' included, oldest first.
func (r *Room) Entities() []*Entity {
	all := make([]*Entity, 0, len(r.entities))
	for _, e := range r.entities {
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b *Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return all
}

// Near returns the entities within radius of a point, nearest first. Hidden
// players are left out.
func (r *Room) Near(point Vec, radius float64) []*Entity {
	return r.appendNear(nil, point, radius, false)
}

// PlayersNear is [Room.Near] for players alone. Its cost does not grow with other entities.
func (r *Room) PlayersNear(point Vec, radius float64) []*Player {
	r.found = r.appendNear(r.found[:0], point, radius, true)
	players := make([]*Player, len(r.found))
	for i, e := range r.found {
		players[i] = e.player
	}
	clear(r.found)
	return players
}

func (r *Room) appendNear(found []*Entity, point Vec, radius float64, playersOnly bool) []*Entity {
	if !point.IsFinite() || !(radius >= 0) {
		return found
	}
	r.world.Within(point, radius, playersOnly, func(body *replica.Body) { found = append(found, entityOf(body)) })
	slices.SortFunc(found, func(a, b *Entity) int {
		toA, toB := a.Position().Sub(point), b.Position().Sub(point)
		return cmp.Or(cmp.Compare(toA.Dot(toA), toB.Dot(toB)), cmp.Compare(a.ID(), b.ID()))
	})
	return found
}

// Sees reports whether an entity was in the last snapshot sent to the player.
func (p *Player) Sees(e *Entity) bool { return p.viewer.Sees(e.body) }

func entityOf(body *replica.Body) *Entity {
	e, _ := body.Holder.(*Entity)
	return e
}
