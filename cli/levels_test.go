package cli_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/internal/testkit"
)

func runLevels(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	err := cli.Run(t.Context(), nil, append([]string{"levels"}, args...), nil, &out, &out)
	return out.String(), err
}

// caveFile writes the golden cave under a name, after the replacements.
func caveFile(t *testing.T, name string, replacements ...string) string {
	t.Helper()
	content, err := os.ReadFile(testkit.Root("godot-client", "tests", "levels", "golden", "cave.level.json"))
	path := filepath.Join(t.TempDir(), name+".level.json")
	if err == nil {
		err = os.WriteFile(path, []byte(strings.NewReplacer(replacements...).Replace(string(content))), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLevelsCheckPrintsALineForEachFile(t *testing.T) {
	files := []string{caveFile(t, "torn", "]\n}", ""), caveFile(t, "a, é"), caveFile(t, "stuck", "148000", "170000")}
	out, err := runLevels(t, append([]string{"check", "--json"}, files...)...)
	if err == nil || !strings.Contains(err.Error(), "torn.level.json: the file is truncated") || !strings.Contains(err.Error(), "stuck.level.json has faults") {
		t.Errorf("got %v, want both bad files named", err)
	}
	type line struct {
		Name  string
		Walls int
		OK    bool
	}
	lines := json.NewDecoder(strings.NewReader(out))
	for _, want := range []line{{"torn", 0, false}, {"a, é", 33, true}, {"stuck", 33, false}} {
		var got line
		if err := lines.Decode(&got); err != nil || got != want {
			t.Errorf("got %v (%v), want %v", got, err, want)
		}
	}
	if out, _ := runLevels(t, "check", files[2]); !strings.Contains(out, "fault: Start: a body of 12 × 24 at this spawn point is inside a wall") {
		t.Errorf("the fault is not explained:\n%s", out)
	}
	if _, err := runLevels(t, "check", files[1]); err != nil {
		t.Error(err)
	}
	if _, err := runLevels(t, "check", "--max-level-file", "100", files[1]); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestLevelsDrawShowsTheWalls(t *testing.T) {
	// The plan is 512 pixels wide, so this draws it at twice its size, inside a margin of 24.
	out, err := runLevels(t, "draw", "--pixels", "1072", caveFile(t, "cave"))
	if err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(strings.TrimSpace(out))
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, y int) color.Color { return picture.At(24+2*x, 24+2*y) }
	wall, air := at(16, 16), at(80, 16)
	if wall == air || at(300, 176) != wall || at(348, 156) != wall || at(324, 132) != air || at(144, 80) == air || at(144, 80) == wall {
		t.Error("the floor, the slope or the one-way platform is not drawn where it is")
	}
}

func TestLevelsExportTakesGodotFromTheEnvironment(t *testing.T) {
	t.Setenv("GODOT", "godot-that-is-gone")
	_, err := runLevels(t, "export", "--project", testkit.Root("godot-client"), "--out", t.TempDir(), "tests/levels/scenes/cave.tscn")
	if err == nil || !strings.Contains(err.Error(), "godot-that-is-gone") {
		t.Errorf("got %v, want the missing engine named", err)
	}
}

func TestLevelsCheckFollowsPortalsAndStatesTheCost(t *testing.T) {
	dir := t.TempDir()
	town := testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("godot-client", "demo", "levels", "town.level.json")), dir, "town.level.json")
	crypt := testkit.ReadFile(t, testkit.Root("godot-client", "demo", "levels", "crypt.level.json"))
	testkit.WriteFile(t, crypt, dir, "cript.level.json")
	if out, err := runLevels(t, "check", town); err == nil || !strings.Contains(out, `the portal leads to "crypt", and no such level`) {
		t.Errorf("with a misspelt level, got %v and:\n%s", err, out)
	}
	testkit.WriteFile(t, testkit.ReadFile(t, caveFile(t, "cave")), dir, "crypt.level.json")
	if out, err := runLevels(t, "check", town); err != nil || !strings.Contains(out, `the level "crypt" has no spawn point`) {
		t.Errorf("with a misspelt spawn point, got %v and:\n%s", err, out)
	}
	testkit.WriteFile(t, crypt, dir, "crypt.level.json")
	if out, err := runLevels(t, "check", town); err != nil || strings.Contains(out, "portal") || !strings.Contains(out, "cost: 0.0% of the limit on walls") {
		t.Errorf("got %v and:\n%s", err, out)
	}
}
