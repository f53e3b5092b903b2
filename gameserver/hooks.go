package gameserver

import "time"

type hooks struct {
	admit                            []func(*Player) error
	join, ready, leave, save, fallen []func(*Player)
	regroup                          []func(*Player)
	reseat                           []func(*Player)
	step                             []func(*Player, time.Time)
	enter, exit                      []func(*Player, *Node)
	delivery                         []func(*Player, *Delivery) bool
	spawn, remove                    []func(*Entity)
	// batch runs just before a batch is taken, after the save hooks.
	batch        []func()
	tick, closed []func()
	matchStart   []func()
}

// OnAdmit runs before a player joins, with their save loaded. An error turns
// the player away: its code and message reach join() if it was made by [Fail].
func (r *Room) OnAdmit(hook func(*Player) error) { r.hooks.admit = append(r.hooks.admit, hook) }

// OnJoin runs when a player joins, with their save loaded. The player stays
// hidden until their scene has loaded.
func (r *Room) OnJoin(hook func(*Player)) { r.hooks.join = append(r.hooks.join, hook) }

// OnReady runs when a player's scene has loaded, the wait for it ran out, or they walked off without waiting.
func (r *Room) OnReady(hook func(*Player)) { r.hooks.ready = append(r.hooks.ready, hook) }

// OnLeave runs when a player leaves for any reason, before their last save.
func (r *Room) OnLeave(hook func(*Player)) { r.hooks.leave = append(r.hooks.leave, hook) }

// OnSave runs just before a player's save is taken, to bring it up to date.
func (r *Room) OnSave(hook func(*Player)) { r.hooks.save = append(r.hooks.save, hook) }

// OnFall runs when a player has fallen off the world or asks to respawn, after
// the room has put them back at a spawn point.
func (r *Room) OnFall(hook func(*Player)) { r.hooks.fallen = append(r.hooks.fallen, hook) }

// OnStep runs after each step of a player's movement, with the time at which
// the player took it. Steps come late by the player's latency, so judge here
// whatever must match what the player saw.
func (r *Room) OnStep(hook func(p *Player, at time.Time)) { r.hooks.step = append(r.hooks.step, hook) }

// OnEnter runs when a player enters one of the level's areas.
func (r *Room) OnEnter(hook func(p *Player, area *Node)) { r.hooks.enter = append(r.hooks.enter, hook) }

// OnExit runs when a player leaves one of the level's areas, or leaves the room from inside one.
func (r *Room) OnExit(hook func(p *Player, area *Node)) { r.hooks.exit = append(r.hooks.exit, hook) }

// OnSpawn runs when an entity other than a player is added, before its spawner has set anything on it.
func (r *Room) OnSpawn(hook func(*Entity)) { r.hooks.spawn = append(r.hooks.spawn, hook) }

// OnRemove runs when an entity is removed, a player's included.
func (r *Room) OnRemove(hook func(*Entity)) { r.hooks.remove = append(r.hooks.remove, hook) }

// OnTick runs each tick, after inputs and timers and before clients are updated.
func (r *Room) OnTick(hook func()) { r.hooks.tick = append(r.hooks.tick, hook) }

// OnClose runs when the room closes, while its last players are still in it.
// It does not run after a panic.
func (r *Room) OnClose(hook func()) { r.hooks.closed = append(r.hooks.closed, hook) }

func runAll(hooks []func()) {
	for _, hook := range hooks {
		hook()
	}
}

func runEach[T any](hooks []func(T), subject T) {
	for _, hook := range hooks {
		hook(subject)
	}
}

func runWith[T any](hooks []func(*Player, T), p *Player, detail T) {
	for _, hook := range hooks {
		hook(p, detail)
	}
}
