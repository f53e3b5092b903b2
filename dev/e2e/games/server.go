package games

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Serve runs "tickhall serve" in the game's folder, until the test ends.
func (p *Project) Serve(t *testing.T) {
	t.Helper()
	// A very loaded machine can starve a room for longer than it may hang.
	command := exec.CommandContext(t.Context(), p.program, "serve", "--listen", "127.0.0.1:0", "--link", "wifi", "--stuck-timeout", "1m")
	command.Dir = p.Dir
	server := testkit.Start(t, command)
	t.Cleanup(func() { CheckLog(t, strings.Join(server.Lines(), "\n")) })
	p.url = regexp.MustCompile(`ws://[\d.:]+`).FindString(server.AwaitLine("listening"))
}

// Reach has the players use a gateway that runs elsewhere, through a proxy that delays as wifi does.
func (p *Project) Reach(t *testing.T, gateway string) {
	t.Helper()
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: strings.TrimPrefix(gateway, "ws://")}))
	proxy.Listener = lag.Wifi.Listener(proxy.Listener)
	proxy.Start()
	t.Cleanup(proxy.Close)
	p.url = "ws://" + proxy.Listener.Addr().String()
}

// CheckLog fails the test if a server logged an error, as it does for one in a room's script.
func CheckLog(t *testing.T, log string) {
	t.Helper()
	if errors := regexp.MustCompile(`(?m)^.*\bERROR\b.*$`).FindAllString(log, 10); errors != nil {
		t.Errorf("the server logged errors:\n%s", strings.Join(errors, "\n"))
	}
}
