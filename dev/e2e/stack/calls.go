package stack

import (
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Password is that of every account that Register makes.
const Password = "correct horse battery"

// Call posts an operation to the gateway and decodes its result, unless result
// is nil. A refusal is a *fault.Error. Any goroutine may call it.
func (s *Stack) Call(operation, token string, arguments, result any) error {
	door := client.Gateway{URL: s.URL, HTTP: newClient(), Token: token}
	return door.Call(s.tb.Context(), operation, arguments, result)
}

// Register makes an account with Password.
func (s *Stack) Register(name string) (session service.Session) {
	s.tb.Helper()
	if err := s.Call("register", "", service.Credentials{Username: name, Password: Password}, &session); err != nil {
		s.tb.Fatalf("registering %s: %v", name, err)
	}
	return session
}

// Guest makes a guest, which costs no password hash.
func (s *Stack) Guest() (session service.Session) {
	s.tb.Helper()
	if err := s.Call("guest", "", nil, &session); err != nil {
		s.tb.Fatalf("making a guest: %v", err)
	}
	return session
}

// Command runs a command such as "accounts", "ban", "ada" on the stack's
// database, and returns what it printed.
func (s *Stack) Command(args ...string) string {
	s.tb.Helper()
	output := &sharedText{}
	if err := cli.Run(s.tb.Context(), nil, slices.Concat(args, s.DatabaseFlags), strings.NewReader(""), output, output); err != nil {
		s.tb.Fatalf("tickhall %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return output.String()
}

// Get fetches a URL, such as a service's metrics, and returns the status and the body.
func (s *Stack) Get(url string) (int, string) {
	s.tb.Helper()
	response, err := newClient().Get(url)
	if err != nil {
		s.tb.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		s.tb.Fatal(err)
	}
	return response.StatusCode, string(body)
}

// newClient keeps no connection, so a restart of the gateway leaves no stale one.
func newClient() *http.Client {
	return &http.Client{Timeout: testkit.Patience, Transport: &http.Transport{DisableKeepAlives: true}}
}
