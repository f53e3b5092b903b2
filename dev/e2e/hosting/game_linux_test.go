//go:build long

package hosting_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

const password = "a long test password"

// The editor's binary plays the pack, so the preset adds the feature that an export template has.
const preset = `[preset.0]
name="Linux"
platform="Linux"
runnable=true
custom_features="template"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
`

// build is the path of an exported game, which only its project settings lead to the server.
type build string

func (r *reader) export(t *testing.T, name string) build {
	t.Helper()
	harness := testkit.Root("godot-client", "tests", "harness")
	for file, content := range map[string]string{
		"driven.gd":          strings.ReplaceAll(testkit.ReadFile(t, harness+"/driven.gd"), "tests/harness/", ""),
		"error_watch.gd":     testkit.ReadFile(t, harness+"/error_watch.gd"),
		"player.test.gd":     testkit.ReadFile(t, "testdata/player.gd"),
		"export_presets.cfg": preset,
	} {
		testkit.WriteFile(t, content, r.game, file)
	}
	pack := filepath.Join(r.home, name+".pck")
	testkit.Godot{Project: r.game, Flags: []string{"--quiet", "--export-pack", "Linux", pack}}.Run(t)
	return build(pack)
}

// standing is what a player has on joining, or after a walk.
type standing struct {
	Account, Visits int
	X, Speed        float64
}

// start has ada register, log in or resume, by the name of the add-on's method.
func (r *reader) start(t *testing.T, game build, method string, allowedErrors ...string) (*testkit.Process, standing) {
	t.Helper()
	ada := testkit.Godot{
		Project: r.game, Script: "res://player.test.gd", Flags: []string{"--main-pack", string(game), "--max-fps", "30"},
		Args: []string{method, "ada", password}, AllowErrors: allowedErrors, UserDir: r.userDir,
	}.Start(t)
	return ada, awaitStanding(ada)
}

func awaitStanding(ada *testkit.Process) (now standing) {
	ada.Await("standing", &now)
	return now
}

func walkAndLeave(ada *testkit.Process) standing {
	ada.Send("walk")
	after := awaitStanding(ada)
	ada.Send("leave")
	ada.Wait()
	return after
}

func wantStanding(t *testing.T, got, want standing) {
	t.Helper()
	if math.Abs(got.X-want.X) < 1 {
		got.X = want.X
	}
	if got != want {
		t.Fatalf("ada has %+v, want %+v", got, want)
	}
}
