// Package gateway_test drives the add-on's accounts, the login scene, TLS and
// the commands, with real Godot against real stacks.
package gateway_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// puppet is a Godot process that calls the add-on as the test says.
type puppet struct {
	*testkit.Process
	t *testing.T
}

// outcome is a TickhallResult, and the state of the account after it.
type outcome struct {
	Code, Message string
	RetryAfter    float64 `json:"retry_after"`
	Value         any
	ID            int64
	Name          string
	Guest         bool
	LoggedIn      bool `json:"logged_in"`
}

func startPuppet(t *testing.T, url string, godot testkit.Godot) puppet {
	t.Helper()
	godot.Script, godot.Args = "res://tests/account/puppet.gd", []string{url}
	return puppet{godot.Start(t), t}
}

// call calls a method such as "client.login".
func (p puppet) call(method string, arguments ...any) (got outcome) {
	p.t.Helper()
	target, name, _ := strings.Cut(method, ".")
	order, err := json.Marshal(append([]any{target, name}, arguments...))
	testkit.Must(p.t, err)
	p.Send(string(order))
	p.Await("result", &got)
	return got
}

func (p puppet) expect(code, method string, arguments ...any) outcome {
	p.t.Helper()
	got := p.call(method, arguments...)
	if got.Code != code {
		p.t.Fatalf("%s gave %+v, want the code %q", method, got, code)
	}
	return got
}

func (p puppet) do(method string, arguments ...any) outcome {
	p.t.Helper()
	return p.expect("", method, arguments...)
}

func holds(t *testing.T, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Errorf("got %v, want it to hold %q", got, part)
	}
}
