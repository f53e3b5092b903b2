package gameserver

import "time"

// StartPath starts a trap or a lift from the beginning of its path, at a time.
// The name is the ID or Name of one of [Level.Traps] or [Level.Lifts], and any other is an error.
func (r *Room) StartPath(name string, at time.Time) error {
	return r.terrain.StartTrack(name, at.UnixMicro())
}

// StopPath halts a trap or a lift where it is at a time. A halted trap touches nobody.
func (r *Room) StopPath(name string, at time.Time) error {
	return r.terrain.StopTrack(name, at.UnixMicro())
}

// PathPosition returns where a trap or a lift is at a time.
func (r *Room) PathPosition(name string, at time.Time) (Vec, error) {
	return r.terrain.TrackPosition(name, at.UnixMicro())
}

// TrapsTouching returns the traps that touch the player's body, as the traps
// stood at a time. Call it from [Room.OnStep], with the step's time.
func (p *Player) TrapsTouching(at time.Time) (traps []*Node) {
	p.room.terrain.TrapsTouching(p.Position(), at.UnixMicro(), func(id string) {
		traps = append(traps, p.room.Level().Node(id))
	})
	return traps
}
