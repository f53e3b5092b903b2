package script

import (
	"errors"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// failure is a TickhallResult's code and message. The zero one is success.
type failure struct{ Code, Message string }

func (f failure) err() error {
	if f.Code == "" {
		return nil
	}
	return gameserver.Fail(f.Code, f.Message)
}

func failureOf(err error) failure {
	if err == nil {
		return failure{}
	}
	if coded, ok := errors.AsType[*gameserver.Error](err); ok {
		return failure{coded.Code, coded.Message}
	}
	coded := fault.From(err)
	return failure{coded.Code, coded.Message}
}

// Notify runs a hook that takes a player and plain values, in each script that has it.
func (s *Session) Notify(hook string, p *gameserver.Player, args ...any) {
	if s.HasHook(hook) {
		s.Call("notify", hook, p, args)
	}
}

// addStepHook runs _on_step for all of a tick's steps in one call.
func addStepHook(s *Session) {
	s.OnOpen(func() {
		if !s.HasHook("_on_step") {
			return
		}
		var steps [][]any
		s.Room.OnStep(func(p *gameserver.Player, at time.Time) {
			steps = append(steps, []any{p.ID(), p.Position(), float64(at.UnixMicro()) / 1e6})
		})
		s.Room.OnTick(func() {
			if len(steps) > 0 {
				s.Call("notify_each", "_on_step", steps)
				steps = steps[:0]
			}
		})
	})
}

// Consult is [Session.Notify] for a hook that may refuse. A script error refuses too.
func (s *Session) Consult(hook string, p *gameserver.Player, args ...any) error {
	if !s.HasHook(hook) {
		return nil
	}
	return Ask[failure](s, "consult", hook, p, args).err()
}
