package motion

// Stage is where a room of the mode scripted meets the Godot that takes its players' steps.
type Stage struct {
	// TakeSteps is set by whoever runs that Godot. The room calls it in each tick, once it has the inputs.
	TakeSteps func()

	world        *World
	moverOf      func(entity int64) *Mover
	revisionSent int64
}

// NewStage returns a stage on which nobody moves yet. moverOf finds a player of the room.
func NewStage(world *World, moverOf func(entity int64) *Mover) *Stage {
	return &Stage{TakeSteps: func() {}, world: world, moverOf: moverOf}
}

// Player returns the driver of a player who is in the room.
func (s *Stage) Player(entity int64) *Scripted { return s.moverOf(entity).scripted }

// Now returns the step that ends at the current tick.
func (s *Stage) Now() int64 { return s.world.now }

// Geometry returns the packed geometry, which has the doors and the tracks.
func (s *Stage) Geometry() []byte { return s.world.arena.Packed }

// TakeChanges returns, as the items of a payload, the doors and tracks that changed since the last call.
func (s *Stage) TakeChanges() []byte {
	payload := s.world.appendChanges(nil, s.revisionSent)
	s.revisionSent = s.world.revision
	return payload
}
