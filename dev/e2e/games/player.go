package games

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("game-pictures", "", "a folder for the screenshots of the whole games")

// player is a running game that testdata/TEMPLATE/play.gd plays.
type player struct {
	*testkit.Process
	t *testing.T
}

// startPlayer starts the game at its main scene, with no window.
func (p *Project) startPlayer(t *testing.T) player {
	t.Helper()
	return p.start(t, "")
}

// startWatchedPlayer is startPlayer with a window and screenshots, if the test has -game-pictures.
func (p *Project) startWatchedPlayer(t *testing.T) player {
	t.Helper()
	return p.start(t, *pictures)
}

func (p *Project) start(t *testing.T, picturesFolder string) player {
	t.Helper()
	godot := testkit.Godot{Project: p.Dir, Script: "res://tests/main.gd", Flags: []string{"--max-fps", "30"}, Args: []string{p.url}}
	if picturesFolder != "" {
		godot.Window, godot.Args = true, []string{p.url, picturesFolder}
	}
	if p.exported != "" {
		// Debian's release template logs this whenever a container loses a child, in any game.
		godot.Export, godot.Script, godot.AllowErrors = p.exported, "", []string{"_changed', callable: ''"}
	}
	started := player{godot.Start(t), t}
	started.begin("check_build", p.exported != "")
	started.Await("did check_build", nil)
	return started
}

// begin has the player's script call one of its methods, and does not wait. Numbers arrive as floats.
func (p player) begin(method string, args ...any) {
	p.t.Helper()
	line, err := json.Marshal(append([]any{method}, args...))
	testkit.Must(p.t, err)
	p.Send(string(line))
}

// finish waits until a method that was begun has returned, and decodes what it gave into value, unless that is nil.
func (p player) finish(method string, value any) {
	p.t.Helper()
	p.Await("did "+method, &struct{ Value any }{value})
}

// do calls a method of the player's script, and waits until it has returned.
func (p player) do(method string, args ...any) {
	p.t.Helper()
	p.begin(method, args...)
	p.finish(method, nil)
}

// ask is do for a method that returns something.
func ask[T any](p player, method string, args ...any) (value T) {
	p.t.Helper()
	p.begin(method, args...)
	p.finish(method, &value)
	return value
}

// quit closes the game, which must not have warned of anything, such as a level file that is out of date.
func (p player) quit() {
	p.t.Helper()
	p.Send("")
	if code := p.Wait(); code != 0 {
		p.t.Errorf("the game closed with %d", code)
	}
	if output := strings.Join(p.Lines(), "\n"); strings.Contains(output, "Tickhall:") {
		p.t.Errorf("the add-on warned:\n%s", output)
	}
}
