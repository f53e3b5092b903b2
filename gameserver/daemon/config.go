package daemon

import (
	"log/slog"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// Config sets up a [Server]. Only Authserver is required.
type Config struct {
	// Game sets up each new room. With none, players can only move about.
	Game func(*gameserver.Room)
	// Authserver holds the game server's key.
	Authserver *service.Client
	// Levels is watched for changes by Run. Nil means the built-in levels alone.
	Levels *level.Set
	// ID is the server's id in the directory. Empty means a random one.
	ID string
	// Address is where gateways reach this server, such as http://10.0.0.7:1909.
	Address string
	// PublicURL, if set, is where players dial it, in place of the gateway's relay.
	PublicURL string
	// CheckOrigin, if set, says which web pages may open a play socket.
	CheckOrigin func(*http.Request) bool
	Limits      Limits
	Scripts     Scripts
	Logger      *slog.Logger
	Metrics     prometheus.Registerer
}
