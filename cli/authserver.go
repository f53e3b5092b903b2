package cli

import (
	"context"
	"errors"
	"net/http"
	"path"
	"time"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/internal/service"
)

func init() {
	addCommand[authserverCommand]("authserver", "Run the service that keeps accounts, saves and the list of rooms.")
}

type authserverCommand struct {
	Listen        string `default:"127.0.0.1:1911" help:"Address for the other services. Keep it off the internet."`
	GatewayKey    string `secret:"" placeholder:"KEY" help:"The key that gateways must show."`
	GameserverKey string `secret:"" placeholder:"KEY" help:"The key that game servers must show."`

	Auth    authFlags    `embed:""`
	Process processFlags `embed:"" group:"Watching"`
}

func (authserverCommand) Help() string {
	return `It does not change the schema: run "tickhall migrate up" first.

Example:

  export TICKHALL_GATEWAY_KEY_FILE=secrets/gateway-key TICKHALL_GAMESERVER_KEY_FILE=secrets/gameserver-key
  tickhall authserver --listen 10.0.0.2:1911 --database-url postgres://tickhall@db/tickhall`
}

func (c authserverCommand) Run(ctx context.Context, run *invocation) error {
	if err := errors.Join(requireKey("gateway-key", c.GatewayKey), requireKey("gameserver-key", c.GameserverKey)); err != nil {
		return err
	}
	return c.Process.run(ctx, run.Stderr, func(p *process) error {
		listener, err := p.listen("--listen", c.Listen)
		if err != nil {
			return err
		}
		server, err := c.Auth.open(ctx, p, authserver.Config{GatewayKey: c.GatewayKey, GameServerKey: c.GameserverKey})
		if err != nil {
			return err
		}
		stopping, stop := context.WithCancel(context.Background())
		p.serve(listener, endingWaits(stopping, server))
		p.onStop(stop)
		p.announce("authserver", "http", listener)
		return nil
	})
}

// endingWaits cuts the game servers' long waits for orders short when stopping
// ends. Other calls may finish.
func endingWaits(stopping context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == service.AwaitOrders.Name {
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(stopping, cancel)()
			r = r.WithContext(ctx)
		}
		next.ServeHTTP(w, r)
	})
}

// authFlags are the authserver's own settings.
type authFlags struct {
	Database databaseFlags  `embed:""`
	HostKey  string         `secret:"" placeholder:"KEY" help:"The key that dedicated hosts must show."`
	Accounts accountFlags   `embed:"" group:"Accounts"`
	Rooms    directoryFlags `embed:"" group:"Rooms"`
}

// directoryFlags are the operator's policy for joining. One that is not set has the authserver's default.
type directoryFlags struct {
	StartLevel          string        `placeholder:"lobby" help:"Where a join with no level takes a player who has no save."`
	MinGameVersion      string        `placeholder:"VERSION" help:"Turn away games older than this, as in 1.4."`
	MixGameVersions     bool          `help:"Let different versions of the game share a room."`
	LeaseTime           time.Duration `placeholder:"10s" help:"How long a silent game server keeps its players' saves."`
	TicketTime          time.Duration `placeholder:"30s" help:"How long a join ticket lasts."`
	WrongCodesPerMinute int           `placeholder:"10" help:"Wrong room codes from one account; -1 for no limit."`
	MaxSettings         int           `placeholder:"1024" help:"Bytes of JSON in a room's settings."`
	MaxListedRooms      int           `placeholder:"100" help:"Rooms in one list."`
}

func (f directoryFlags) config() authserver.DirectoryConfig {
	return authserver.DirectoryConfig{
		StartLevel: f.StartLevel, MinGameVersion: f.MinGameVersion, MixGameVersions: f.MixGameVersions,
		LeaseTime: f.LeaseTime, TicketTime: f.TicketTime, WrongCodesPerMinute: f.WrongCodesPerMinute,
		MaxSettings: f.MaxSettings, MaxListedRooms: f.MaxListedRooms,
	}
}

// open returns a running authserver. config holds the keys.
func (f authFlags) open(ctx context.Context, p *process, config authserver.Config) (*authserver.Server, error) {
	config.DatabaseURL, config.DataDir, config.HostKey = f.Database.DatabaseURL, f.Database.Data, f.HostKey
	config.Accounts, config.Directory = f.Accounts.config(), f.Rooms.config()
	config.Logger, config.Metrics = p.log, p.metrics
	server, err := authserver.New(ctx, config)
	if err != nil {
		return nil, err
	}
	p.onStop(func() { p.fail(server.Close()) })
	p.background(server.Run)
	p.admin.Handle("/", server.Console())
	return server, nil
}
