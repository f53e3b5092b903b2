package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/config/datadir"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// usualLevels is where a Godot project exports its levels to.
const usualLevels = "levels"

type serveCommand struct {
	Listen string `default:"127.0.0.1:1910" help:"Address for players. Use :1910 to let other machines in."`
	Link   string `placeholder:"fibre|wifi|mobile" help:"Delay all traffic as that kind of link would, to feel lag at home."`

	Auth    authFlags    `embed:""`
	Game    gameFlags    `embed:""`
	Door    doorFlags    `embed:"" group:"Gateway"`
	TLS     tlsFlags     `embed:"" group:"TLS"`
	Process processFlags `embed:"" group:"Watching"`
}

func (serveCommand) Help() string {
	return `It needs nothing else, and makes or upgrades its database by itself.
With no --levels, it takes the folder "levels" here, which it makes in a Godot project.

Example:

  tickhall serve --levels levels --link wifi
  tickhall serve --listen :443 --acme-domains play.example.com`
}

func (c serveCommand) Run(ctx context.Context, run *invocation) error {
	if c.Game.Levels == "" {
		c.Game.Levels = levelsHere()
	}
	return c.Process.run(ctx, run.Stderr, func(p *process) error {
		listener, scheme, err := entrance{address: c.Listen, link: c.Link, tls: c.TLS, dataDir: c.Auth.Database.Data}.open(p)
		if err != nil {
			return err
		}
		if err := c.lockData(p, listener); err != nil {
			return err
		}
		// These two keys never leave the process, so each run has new ones.
		gatewayKey, gameKey := newKey(), newKey()
		auth, err := c.openAuthserver(ctx, p, authserver.Config{GatewayKey: gatewayKey, GameServerKey: gameKey})
		if err != nil {
			return err
		}
		id := stableID(listener)
		if c.Auth.Database.DatabaseURL == "" {
			id = "local" // A container has a new host name at each start, and SQLite has no other machine.
		}
		game, err := c.Game.open(p, daemon.Config{
			Game: run.Game, Authserver: service.InProcess(auth, gameKey), ID: id,
			Address: httpAt(scheme, reachableAt(listener, c.Auth.Database.DatabaseURL)) + "/play/" + id,
		})
		if err != nil {
			return err
		}
		held := &heldListener{Listener: listener, released: make(chan struct{})}
		err = c.Door.open(p, held, gateway.Config{LocalAuthserver: auth, Key: gatewayKey, LocalGameServers: map[string]http.Handler{id: game}})
		if err == nil {
			err = runRooms(ctx, p, game)
		}
		if close(held.released); err == nil {
			p.announce("serve", scheme, listener)
		}
		return err
	})
}

// lockData keeps a second serve off this one's SQLite. It would have the same id, and so end this one's leases before its players were saved.
func (c serveCommand) lockData(p *process, listener net.Listener) error {
	if c.Auth.Database.DatabaseURL != "" {
		return nil
	}
	machine, _ := os.Hostname() // It only helps a person to find the process.
	unlock, err := datadir.Lock(c.Auth.Database.Data, fmt.Sprintf("tickhall serve on %s (process %d of %s)", listener.Addr(), os.Getpid(), machine))
	if err == nil {
		p.onStop(func() { p.fail(unlock()) })
	}
	return err
}

// levelsHere returns the usual folder of levels, or "" if there is none. A Godot project gets
// one, so that its first export needs no restart.
func levelsHere() string {
	if _, err := os.Stat("project.godot"); err == nil {
		_ = os.Mkdir(usualLevels, 0o755) // It may exist, and a project that cannot be written to has no export coming.
	}
	if found, err := os.Stat(usualLevels); err != nil || !found.IsDir() {
		return ""
	}
	return usualLevels
}

func (c serveCommand) openAuthserver(ctx context.Context, p *process, config authserver.Config) (*authserver.Server, error) {
	config.Migrate = true
	if c.Door.NoRateLimits {
		c.Auth.Rooms.WrongCodesPerMinute = -1
	}
	if database := c.Auth.Database; c.Auth.HostKey == "" && database.DatabaseURL == "" {
		path := filepath.Join(database.Data, "host-key")
		if _, err := keepSecret(path, newKey(), false); err != nil {
			return nil, fmt.Errorf("cannot write into the data folder; choose another with --data: %w", err)
		}
		key, err := readSecret(path)
		if err != nil {
			return nil, err
		}
		c.Auth.HostKey = key
	}
	return c.Auth.open(ctx, p, config)
}

// heldListener lets early clients wait until a join can succeed.
type heldListener struct {
	net.Listener
	released chan struct{}
}

func (l *heldListener) Accept() (net.Conn, error) {
	<-l.released
	return l.Listener.Accept()
}
