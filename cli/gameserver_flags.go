package cli

import (
	"cmp"
	"context"

	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// gameFlags are the game server's own settings, in serve and gameserver.
type gameFlags struct {
	Levels       string         `placeholder:"DIR" group:"Play" help:"Folder of exported levels, reloaded when they change."`
	MaxLevelFile int64          `default:"${max_level_file}" group:"Play" help:"Most bytes in a level file."`
	Limits       daemon.Limits  `embed:"" group:"Play"`
	Scripts      daemon.Scripts `embed:"" group:"Scripted rooms"`
}

// open returns a game server that is not running yet. config says who it is.
func (f gameFlags) open(p *process, config daemon.Config) (*daemon.Server, error) {
	levels, err := level.Open(level.Config{Dir: f.Levels, MaxSize: f.MaxLevelFile, Logger: p.log})
	if err != nil {
		return nil, err
	}
	config.Levels, config.Limits, config.Logger, config.Metrics = levels, f.Limits, p.log, p.metrics
	config.Scripts = f.Scripts
	config.Scripts.Game = cmp.Or(f.Scripts.Game, gameFor(f.Levels))
	return daemon.New(config)
}

// runRooms returns once the directory lists server. Call it last, so that the
// server drains while the listeners and the authserver are still up.
func runRooms(ctx context.Context, p *process, server *daemon.Server) error {
	p.background(func(life context.Context) {
		defer context.AfterFunc(impatience(ctx), server.Hurry)()
		p.fail(server.Run(life))
	})
	select {
	case <-server.Registered():
		return nil
	case err := <-p.failed:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
