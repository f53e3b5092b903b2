package daemon

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/tickhall/tickhall/gameserver/internal/engine"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

const (
	// By default, half of the memory is for Godot, and a room's process counts as godotMemory.
	godotMemory  = 64 << 20
	fewestGodots = 2
)

// Scripts says where scripted levels get their Godot and their scenes. The
// tags make each field a flag, where this struct is embedded in a command.
type Scripts struct {
	Game      string `placeholder:"DIR|FILE" help:"The Godot project, or a pack of it (default: the project here or around the levels, or else game.pck among them)."`
	Godot     string `default:"godot" env:"TICKHALL_GODOT,GODOT" placeholder:"PATH" help:"Godot 4.5 or later, in the build with the editor."`
	MaxGodots int    `placeholder:"N" help:"Most Godot processes, and so most scripted rooms (default: one for each 128 MiB that the server may use)."`
	Debugger  string `placeholder:"ADDR" help:"Stop at the breakpoints of the Godot editor that debugs at this address, as in 127.0.0.1:6007."`
}

func (s *Scripts) complete() error {
	if s.MaxGodots < 0 {
		return errors.New("--max-godots is negative; give a value above zero")
	}
	if s.MaxGodots == 0 {
		s.MaxGodots = godotsIn(usableMemory())
	}
	return nil
}

func godotsIn(memory uint64) int { return max(fewestGodots, int(memory/2/godotMemory)) }

// usableMemory returns the limit of the process's container or service, or else the machine's memory.
func usableMemory() uint64 {
	memory, _ := memlimit.FromSystem() // With no answer, the fewest processes are allowed.
	if limit, err := memlimit.FromCgroup(); err == nil {
		return min(memory, limit)
	}
	return memory
}

func (s *Scripts) newPool(log *slog.Logger) *engine.Pool {
	return engine.New(engine.Config{Godot: s.Godot, Game: s.Game, Debugger: s.Debugger, MaxProcesses: s.MaxGodots, Logger: log})
}

// CheckPack returns why one of the scripted levels cannot be played from the pack that scripts names.
func CheckPack(ctx context.Context, scripts Scripts, levels *level.Set) error {
	pool := scripts.newPool(slog.Default())
	defer pool.Close()
	return pool.CheckPack(ctx, scriptedLevels(levels)...)
}

func scriptedLevels(levels *level.Set) (scripted []engine.Level) {
	for _, served := range slices.DeleteFunc(slices.Clone(levels.All()), func(l *level.Level) bool { return !l.Scripted() }) {
		scripted = append(scripted, engineLevel(served))
	}
	return scripted
}

func engineLevel(played *level.Level) engine.Level {
	return engine.Level{Name: played.Name, Scene: played.Scene, Fingerprint: played.Fingerprint}
}

// followScripts restarts the rooms whose scripts or scenes were saved, until ctx ends.
func (s *Server) followScripts(ctx context.Context) {
	s.godots.Follow(ctx, func() []engine.Level { return scriptedLevels(s.config.Levels) }, func(id string) {
		if room := s.runningRoom(id); room != nil {
			room.Close(fault.LevelChanged.New("the level %q was changed; join again to play the new one", room.arena.Level.Name))
		}
	})
}

// wouldStart keeps players in a room whose level has changed to one that they could not get back into. It tries each level once.
func (s *Server) wouldStart(ctx context.Context, newest *level.Level, trials map[*level.Level]bool) bool {
	if _, tried := trials[newest]; !tried && newest.Scripted() {
		err := s.godots.Try(ctx, engineLevel(newest))
		s.godots.Complain("the running rooms keep their old level", err, "level_name", newest.Name)
		trials[newest] = err == nil
	}
	return trials[newest] || !newest.Scripted()
}
