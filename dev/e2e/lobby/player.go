// Package lobby plays real Godot clients against a running stack.
//
//	lobby.Meet(t, url, "register")
//
// Its own tests show the add-on at work: joining, messages, scenes and reconnection.
package lobby

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// Player is a headless Godot process that runs tests/play/player.gd.
type Player struct {
	*testkit.Process
	tb testing.TB
}

// Event is a signal of the add-on, or the outcome of a command. Value is as GDScript's str prints it.
type Event struct {
	Code, Message, Value string
}

// Start starts a player who is not yet logged in. Godot's Args are filled in, and a Script must extend player.gd.
func Start(tb testing.TB, url string, godot testkit.Godot) *Player {
	tb.Helper()
	godot.Script, godot.Args = cmp.Or(godot.Script, "res://tests/play/player.gd"), []string{url}
	return &Player{godot.Start(tb), tb}
}

// Begin sends a command and does not wait. Its outcome is the next event "done".
func (p *Player) Begin(method string, arguments ...any) {
	p.tb.Helper()
	line, err := json.Marshal(append([]any{method}, arguments...))
	if err != nil {
		p.tb.Fatal(err)
	}
	p.Send(string(line))
}

// Try calls a method of the client or of player.gd, and returns its outcome.
func (p *Player) Try(method string, arguments ...any) Event {
	p.tb.Helper()
	p.Begin(method, arguments...)
	return p.Next("done")
}

// Do is Try for a call that must succeed. It returns the value.
func (p *Player) Do(method string, arguments ...any) string {
	p.tb.Helper()
	done := p.Try(method, arguments...)
	if done.Code != "" {
		p.tb.Fatalf("%s failed with %s: %s", method, done.Code, done.Message)
	}
	return done.Value
}

// Next waits for the next event of a name.
func (p *Player) Next(name string) (event Event) {
	p.tb.Helper()
	p.Await(name, &event)
	return event
}

// Count returns how many events of a name, so far, had that value.
func (p *Player) Count(name, value string) (count int) {
	for _, event := range testkit.Events[Event](p.Process, name) {
		if event.Value == value {
			count++
		}
	}
	return count
}

// Expect checks what an expression on the client gives.
func (p *Player) Expect(expression, want string) {
	p.tb.Helper()
	if got := p.Do("look", expression); got != want {
		p.tb.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// Want checks an event's code, and that its message holds a text.
func (e Event) Want(tb testing.TB, code, text string) {
	tb.Helper()
	if e.Code != code || !strings.Contains(e.Message, text) {
		tb.Errorf("got %q with %q, want %q with %q", e.Code, e.Message, code, text)
	}
}
