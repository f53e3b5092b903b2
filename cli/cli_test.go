package cli

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/unicode"

	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

func outputOf(ctx context.Context, args ...string) (string, error) {
	var output strings.Builder
	err := Run(ctx, nil, args, strings.NewReader(""), &output, &output)
	return output.String(), err
}

func leafCommands(t *testing.T) []*kong.Node {
	parser, err := newParser(nil)
	if err != nil {
		t.Fatal(err)
	}
	return parser.Model.Leaves(true)
}

func TestEveryCommandHasAnExampleAndEveryFlagAVariable(t *testing.T) {
	var commands []*kong.Node
	for _, node := range leafCommands(t) {
		for ; node != nil && !slices.Contains(commands, node); node = node.Parent {
			commands = append(commands, node)
		}
	}
	for _, command := range commands {
		help, err := outputOf(t.Context(), append(strings.Fields(command.Path()), "--help")...)
		if _, example, _ := strings.Cut(help, "Example"); err != nil || !strings.Contains(example, "tickhall "+command.Path()) {
			t.Errorf("%s --help has no example (%v):\n%s", command.Path(), err, help)
		}
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			if flag.Name != "help" && (len(flag.Envs) == 0 || !strings.HasPrefix(flag.Envs[0], "TICKHALL_") || !strings.Contains(help, flag.Envs[0])) {
				t.Errorf("%s --%s has the variables %v, want a TICKHALL_* that the help shows", command.Path(), flag.Name, flag.Envs)
			}
			if flag.Tag.Has("secret") && flag.HasDefault {
				t.Errorf("the secret --%s has a default", flag.Name)
			}
		}
	}
}

func TestVersion(t *testing.T) {
	if printed, err := outputOf(t.Context(), "version"); err != nil || printed != "tickhall "+version.Number+"\n" {
		t.Errorf("got %q and %v", printed, err)
	}
}

func TestMistakesNameTheirFix(t *testing.T) {
	t.Chdir(t.TempDir())
	stray := httptest.NewServer(http.NotFoundHandler())
	defer stray.Close()
	const serve = "serve --listen 127.0.0.1:0 "
	key, other := newKey(), newKey()
	for line, fix := range map[string]string{
		"serve --listen 1910":                      "127.0.0.1:1910",
		"serv":                                     `did you mean "serve"`,
		serve + "--link dialup":                    "fibre, wifi or mobile",
		serve + "--levels nowhere":                 "nowhere",
		serve + "--limit-requests 5":               "as in 60/5m",
		serve + "--tls-cert a.pem":                 "set both",
		serve + "--tls-cert a --tls-key b":         "cannot read the TLS certificate",
		serve + "--acme-email a@b.c":               "--acme-domains",
		serve + "--allowed-origins itch.io":        "https://example.com",
		serve + "--ticket-life=-1s":                "--ticket-life is negative",
		serve + "--refresh-life 3months":           "like 30m, 12h or 7d",
		serve + "--acme-domains https://localhost": "give bare names",
		"gateway":    "TICKHALL_GATEWAY_KEY_FILE=secrets/gateway-key",
		"gameserver": "tickhall keys",
		"gameserver --public-url example.com --gameserver-key " + key:                                    "ws:// or wss://",
		"authserver --listen 127.0.0.1:0 --data new --gateway-key " + key + " --gameserver-key " + key:   "its own",
		"authserver --listen 127.0.0.1:0 --data new --gateway-key " + key + " --gameserver-key " + other: "migrate up",
		"health " + stray.URL:   "404",
		"health localhost:1910": "not an HTTP URL",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		if _, err := outputOf(ctx, strings.Fields(line)...); err == nil || !strings.Contains(err.Error(), fix) {
			t.Errorf("%s gave %v, want %q", line, err, fix)
		}
		cancel()
	}
}

func TestASecretComesFromAFileHoweverItWasSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	t.Setenv("TICKHALL_GATEWAY_KEY_FILE", path)
	read := func(text string) (string, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		parser, _ := newParser(nil)
		parsed, err := parser.Parse([]string{"gateway"})
		if err != nil {
			return "", err
		}
		return parsed.Selected().Target.FieldByName("GatewayKey").String(), nil
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("the key\r\n")
	for _, text := range []string{"the key", "the key\n", "\uFEFFthe key\r\n", wide} {
		if key, err := read(text); key != "the key" {
			t.Errorf("%q was read as %q, %v", text, key, err)
		}
	}
	if _, err := read("\n"); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("an empty file gave %v", err)
	}
	for _, text := range []string{"# The gateway's\nthe key\n", wide[2:], "the k\xe9y"} {
		if key, err := read(text); err == nil || !strings.Contains(err.Error(), "not one line of text") {
			t.Errorf("%q was read as %q, %v", text, key, err)
		}
	}
	t.Setenv("TICKHALL_GATEWAY_KEY", "another")
	if _, err := read("the key"); err == nil || !strings.Contains(err.Error(), "keep one") {
		t.Errorf("two sources gave %v", err)
	}
}

func TestVariablesMayBeBlankOrComeFromAWindowsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ data, json, limit, folder, printed string }{
		{"", "", "", "tickhall-data", "ID"},
		{"\r", " ", "\r", "tickhall-data", "ID"},
		{"my data\r", "true\r", " 5\r", "my data", "[]"},
	} {
		t.Setenv("TICKHALL_DATA", c.data)
		t.Setenv("TICKHALL_JSON", c.json)
		t.Setenv("TICKHALL_LIMIT", c.limit)
		_, made := outputOf(t.Context(), "migrate", "up")
		_, missing := os.Stat(filepath.Join(c.folder, "tickhall.db"))
		printed, err := outputOf(t.Context(), "accounts", "list")
		if err = errors.Join(made, missing, err); err != nil || !strings.HasPrefix(printed, c.printed) {
			t.Errorf("%q printed %q and gave %v", c, printed, err)
		}
	}
}

func TestKeysAreMadeOnceAndKeptPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my secrets")
	secrets := func() (all []string) {
		if _, err := outputOf(t.Context(), "keys", dir, "--database-host", "db:5432"); err != nil {
			t.Fatal(err)
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			secret, _ := readSecret(filepath.Join(dir, entry.Name()))
			if info, _ := entry.Info(); len(secret) < 32 || slices.Contains(all, secret) || info.Mode().Perm() != 0o600 {
				t.Errorf("%s is short, a repeat or open to others", entry.Name())
			}
			all = append(all, secret)
		}
		return all
	}
	if first, second := secrets(), secrets(); len(first) != 5 || !slices.Equal(first, second) || !strings.Contains(first[1], ":"+first[0]+"@db:5432/") {
		t.Errorf("got %q and then %q", first, second)
	}
}

func TestHealthTakesAnyCertificateOnLoopback(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	if printed, err := outputOf(t.Context(), "health", "--timeout", "90s", server.URL); err != nil || printed != "ready\n" {
		t.Errorf("got %q and %v", printed, err)
	}
}

// everywhere claims to listen on every address, and opens none.
type everywhere struct{ net.Listener }

func (everywhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv6unspecified, Port: 1909} }

func TestAGameServerAdvertisesItsAddressOnTheWayToTheAuthserver(t *testing.T) {
	if got := reachableAt(everywhere{}, "http://127.0.0.1:1911"); got != "127.0.0.1:1909" {
		t.Errorf("got %s", got)
	}
}
