//go:build compose

package compose_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/testkit"
)

func checkConsole(t *testing.T, p *project) {
	t.Helper()
	p.addFile(testkit.Root("deploy", "console.compose.yml"))
	p.env = append(p.env, "TICKHALL_CONSOLE_PORT=") // Docker picks a free port.
	gateway := client.Gateway{URL: p.up(t)[0]}
	var console string
	for _, c := range p.running(t) {
		for _, published := range c.NetworkSettings.Ports["1912/tcp"] {
			if c.service() != "authserver" || published.HostIP != "127.0.0.1" {
				t.Fatalf("%s publishes its admin listener on %s", c.service(), published.HostIP)
			}
			console = "http://127.0.0.1:" + published.HostPort
		}
	}
	if console == "" {
		t.Fatal("the console is not published")
	}
	testkit.Eventually(t, "the gateway to reach the new authserver", func() bool {
		_, err := gateway.Guest(t.Context())
		return err == nil
	})
	if _, err := gateway.Register(t.Context(), "mira", password); err != nil {
		t.Fatal(err)
	}
	wantLogin(t, console, http.StatusUnauthorized)
	p.compose(t, "exec", "-T", "authserver", "tickhall", "accounts", "staff", "mira")
	wantLogin(t, console, http.StatusOK)
}

func wantLogin(t *testing.T, console string, status int) {
	t.Helper()
	credentials := fmt.Sprintf(`{"username": "mira", "password": %q}`, password)
	response, err := http.Post(console+"/api/login", "application/json", strings.NewReader(credentials))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != status {
		t.Fatalf("a login to the console gave %d %s, want %d", response.StatusCode, body, status)
	}
}
