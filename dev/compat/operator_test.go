package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// readAsOperator gives a line for each thing that the commands and the console show.
func readAsOperator(t *testing.T, set release.Set, s *stack.Stack) []string {
	printed := func(args ...string) json.RawMessage { return []byte(s.Command(append(args, "--json")...)) }
	// The console's login moves mira's seen_at, so the list comes first.
	lines := slices.Concat(
		jsonLines(t, "accounts", printed("accounts", "list")), jsonLines(t, "reserved", printed("accounts", "reserve")),
		jsonLines(t, "audit", callConsole(t, s, "audit", logInToConsole(t, s), struct{}{})),
	)
	if !isFirst(set) {
		for _, command := range [][]string{
			{"characters", "list", "nia"}, {"characters", "show", "nia"}, {"characters", "show", "Merlin"},
			{"records", "list"}, {"records", "show", "vaults/é"}, {"records", "counters"}, {"deliveries", "list", "Merlin"},
			{"guilds", "list"}, {"guilds", "show", "Night Owls"}, {"reports", "list"}, {"accounts", "show", "pest"},
		} {
			lines = append(lines, jsonLines(t, strings.Join(command, " "), printed(command...))...)
		}
	}
	if strings.Contains(s.Command("maintenance", "status"), maintenanceMessage) {
		lines = append(lines, "maintenance: "+maintenanceMessage)
	}
	return lines
}

const maintenanceMessage = "Back at noon, Zoë"

func logInToConsole(t *testing.T, s *stack.Stack) string {
	var session struct{ Token string }
	testkit.Must(t, json.Unmarshal(callConsole(t, s, "login", "", service.Credentials{Username: "mira", Password: stack.Password}), &session))
	return session.Token
}

func callConsole(t *testing.T, s *stack.Stack, name, token string, arguments any) json.RawMessage {
	t.Helper()
	body, err := json.Marshal(arguments)
	testkit.Must(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.Auth.AdminURL+"/api/"+name, bytes.NewReader(body))
	testkit.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("the console's %s gave %s %v", name, body, err)
	}
	return body
}

func jsonLines(t *testing.T, subject string, value any) (lines []string) {
	t.Helper()
	text, err := json.Marshal(value)
	testkit.Must(t, err)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var decoded any
	testkit.Must(t, decoder.Decode(&decoded))
	listing.Flatten(subject, decoded, func(path string, leaf any) {
		if moment, err := time.Parse(time.RFC3339, fmt.Sprint(leaf)); err == nil {
			leaf = moment.UTC().Format(time.RFC3339Nano)
		}
		for line := range strings.SplitSeq(fmt.Sprint(leaf), "\n") {
			lines = append(lines, path+": "+line)
		}
	})
	return lines
}
