package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/network/caller"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

type gameserverCommand struct {
	Listen        string   `default:"127.0.0.1:1909" help:"Address for gateways, or for players with --public-url."`
	Authserver    []string `default:"http://127.0.0.1:1911" help:"URLs of the authservers, separated by commas."`
	GameserverKey string   `secret:"" placeholder:"KEY" help:"The authserver's key for game servers."`
	ServerID      string   `name:"server-id" placeholder:"ID" help:"Its name in the directory (default: the host's name and the port)."`
	AdvertiseURL  string   `name:"advertise-url" placeholder:"URL" help:"Where gateways reach it (default: the address from which it reaches the authserver)."`
	PublicURL     string   `name:"public-url" placeholder:"URL" help:"Where players reach it with no gateway, as in wss://eu1.example.com."`
	Data          string   `default:"tickhall-data" placeholder:"DIR" help:"Folder for the certificates of ACME."`

	LimitSockets   int      `default:"${limit_sockets}" help:"With --public-url, plain HTTP connections from one address."`
	TrustedProxies []string `placeholder:"NETWORK" help:"Proxies that --limit-sockets does not apply to, as in 127.0.0.1 or 10.0.0.0/8."`

	Game    gameFlags    `embed:""`
	TLS     tlsFlags     `embed:"" group:"TLS"`
	Process processFlags `embed:"" group:"Watching"`
}

func (gameserverCommand) Help() string {
	return `SIGTERM drains it: players are saved and sent to another server, and a match may finish first.

Example:

  TICKHALL_GAMESERVER_KEY_FILE=secrets/gameserver-key tickhall gameserver --listen :1909 --authserver http://10.0.0.2:1911 --levels levels`
}

func (c gameserverCommand) Run(ctx context.Context, run *invocation) error {
	proxies, err := caller.ParseProxies(c.TrustedProxies)
	err = errors.Join(err, requireKey("gameserver-key", c.GameserverKey),
		checkScheme("--advertise-url", c.AdvertiseURL, "http"), checkScheme("--public-url", c.PublicURL, "ws"))
	if err != nil {
		return err
	}
	client, err := service.NewClient(c.Authserver, c.GameserverKey)
	if err != nil {
		return err
	}
	defer client.Close()
	return c.Process.run(ctx, run.Stderr, func(p *process) error {
		listener, scheme, err := entrance{address: c.Listen, tls: c.TLS, dataDir: c.Data}.open(p)
		if err != nil {
			return err
		}
		if scheme == "wss" && c.PublicURL == "" {
			return errors.New("TLS on a game server is for players who dial it; set --public-url, or leave TLS to the gateway")
		}
		server, err := c.Game.open(p, daemon.Config{
			Game: run.Game, Authserver: client, ID: cmp.Or(c.ServerID, stableID(listener)), PublicURL: c.PublicURL,
			Address: cmp.Or(c.AdvertiseURL, httpAt(scheme, reachableAt(listener, c.Authserver[0]))),
		})
		if err != nil {
			return err
		}
		connections := caller.Connections{Proxies: proxies}
		// With no public URL, only gateways connect.
		if c.PublicURL != "" && c.LimitSockets > 0 {
			connections.Slots = caller.SlotsFor(c.LimitSockets)
		}
		p.serveCounting(listener, server, func(conn net.Conn, state http.ConnState) { connections.Note(conn, state) })
		if err := runRooms(ctx, p, server); err != nil {
			return err
		}
		p.announce("gameserver", scheme, listener)
		return nil
	})
}

// checkScheme accepts no URL, or one with the scheme or its secure form.
func checkScheme(flag, text, scheme string) error {
	parsed, err := url.Parse(text)
	if text == "" || err == nil && parsed.Host != "" && (parsed.Scheme == scheme || parsed.Scheme == scheme+"s") {
		return nil
	}
	return fmt.Errorf("%s %q must begin with %s:// or %[3]ss:// and a host", flag, text, scheme)
}
