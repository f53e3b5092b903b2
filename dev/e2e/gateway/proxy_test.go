package gateway_test

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A proxy is started from its example, changed only in addresses and paths.
type proxy func(t *testing.T, listen, upstream string, own testkit.Certificate) *exec.Cmd

func example(t *testing.T, name string, replacements ...string) string {
	text, err := os.ReadFile(testkit.Root("deploy", "proxy", name))
	testkit.Must(t, err)
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(string(text), replacements[i]) {
			t.Fatalf("%s does not hold %q", name, replacements[i])
		}
	}
	return strings.NewReplacer(replacements...).Replace(string(text))
}

func caddy(t *testing.T, listen, upstream string, own testkit.Certificate) *exec.Cmd {
	dir := t.TempDir()
	site := fmt.Sprintf("https://%s {\nbind 127.0.0.1\ntls %s %s", listen, own.Path, own.KeyPath)
	config := "{\nadmin off\nauto_https off\n}\n" + example(t, "Caddyfile", "play.example.com {", site, "127.0.0.1:1910", upstream)
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "Caddyfile"), []byte(config), 0o600))
	cmd := exec.Command(program(t, "caddy"), "run", "--config", filepath.Join(dir, "Caddyfile"))
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir)
	return cmd
}

func nginx(t *testing.T, listen, upstream string, own testkit.Certificate) *exec.Cmd {
	dir := t.TempDir()
	config := "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"
	for _, use := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += use + "_temp_path temp;\n"
	}
	config += example(t, "nginx.conf", "listen 443", "listen "+listen, "127.0.0.1:1910", upstream,
		"/etc/ssl/tickhall/fullchain.pem", own.Path, "/etc/ssl/tickhall/privkey.pem", own.KeyPath) + "}"
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	return exec.Command(program(t, "nginx"), "-p", dir, "-c", "nginx.conf", "-e", "stderr")
}

func program(t *testing.T, name string) string {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is not installed; run: apt-get install %[1]s", name)
	return ""
}

func TestGodotPlaysThroughTheExampleProxies(t *testing.T) {
	for name, command := range map[string]proxy{"caddy": caddy, "nginx": nginx} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := stack.Serve(t, stack.Options{Flags: []string{"--trusted-proxies", "127.0.0.1"}})
			own, address := newCertificate(t), testkit.ReserveAddress(t)
			testkit.Start(t, command(t, address, s.Gateway.Address, own))
			testkit.Eventually(t, name+" to listen", func() bool { return handshake(address, "", own.Roots) == nil })
			p := startPuppet(t, "wss://"+address, testkit.Godot{AllowErrors: testkit.RefusedHandshake()})
			playOver(t, p, own)

			elsewhere := http.Client{Transport: &http.Transport{
				TLSClientConfig: &tls.Config{RootCAs: own.Roots}, DisableKeepAlives: true,
				DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}).DialContext,
			}}
			request, err := http.NewRequest(http.MethodPost, "https://"+address+"/v1/guest", nil)
			testkit.Must(t, err)
			request.Header.Set("X-Forwarded-For", "192.0.2.1")
			response, err := elsewhere.Do(request)
			testkit.Must(t, err)
			testkit.Must(t, response.Body.Close())
			holds(t, s.Log(), `"address":"127.0.0.2"`)

			s.Gateway.Stop()
			holds(t, p.expect("unreachable", "client.login_as_guest").Message, "HTTP 502")
		})
	}
}
