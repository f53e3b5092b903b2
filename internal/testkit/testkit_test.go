package testkit_test

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tickhall/tickhall/internal/testkit"
)

const echoScript = "res://tests/harness/fixtures/echo.gd"

func TestEachPostgresDatabaseIsEmpty(t *testing.T) {
	for range 2 {
		conn, err := pgx.Connect(t.Context(), testkit.Postgres(t))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conn.Exec(t.Context(), "CREATE TABLE once (id int)"); err != nil {
			t.Error(err)
		}
		_ = conn.Close(t.Context())
	}
}

func TestGodotReadsLinesAndTakesScreenshots(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shot.png")
	godot := testkit.Godot{Script: echoScript, Args: []string{path}, Window: true}.Start(t)
	lines := []string{"grüß dich", "screenshot"}
	godot.Send(strings.Join(lines, "\n") + "\nquit")
	for _, want := range lines {
		var echo struct{ Text string }
		if godot.Await("echo", &echo); echo.Text != want {
			t.Errorf("the echo is %q, want %q", echo.Text, want)
		}
	}
	if code := godot.Wait(); code != 0 {
		t.Errorf("Godot exited with %d", code)
	}
	picture, _ := os.ReadFile(path)
	if size, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || size.Width < 640 {
		t.Errorf("the screenshot is %d wide: %v", size.Width, err)
	}
}

// failures notes what would have failed a test.
type failures struct {
	testing.TB
	noted []string
}

func (f *failures) Errorf(format string, args ...any) {
	f.noted = append(f.noted, fmt.Sprintf(format, args...))
}

func TestAnErrorInGodotFailsTheTest(t *testing.T) {
	for line, want := range map[string]string{"break": "Out of bounds", "complain": "a complaint"} {
		var spy *failures
		t.Run(line, func(t *testing.T) {
			spy = &failures{TB: t}
			godot := testkit.Godot{Script: echoScript}.Start(spy)
			godot.Send(line + "\nquit")
			godot.Wait()
		})
		if len(spy.noted) != 1 || !strings.Contains(spy.noted[0], want) {
			t.Errorf("%s: the failures are %q, want one with %q", line, spy.noted, want)
		}
	}
}

func TestTheGDScriptRunnerFailsEveryKindOfBadTest(t *testing.T) {
	const header = "extends \"res://tests/harness/test_case.gd\"\nfunc test_it() -> void:\n\t"
	bad := map[string]string{
		"false":       "check(false)",
		"other_type":  "check_eq(1, 1.0)",
		"not_near":    "check_near(NAN, 0.0, 1.0)",
		"no_check":    "pass",
		"late_crash":  "check(true)\n\tawait frames(2)\n\tvar none := []\n\tprint(none[1])",
		"engine":      "check(true)\n\tadd_child(null)",
		"warning":     "check(true)\n\tpush_warning(\"careful\")",
		"not_logged":  "expect_error(\"careful\")",
		"untyped":     "var yes = true\n\tcheck(yes)",
		"not_awaited": "check(true)\n\tframes(2)",
	}
	good := map[string]string{
		"awaits": "await frames(2)\n\tcheck_eq(&\"a\", \"a\")",
		"logged": "expect_error(\"careful\")\n\tpush_error(\"careful\")",
	}
	dir := t.TempDir()
	verdicts := map[string]map[string]string{"FAIL": bad, "ok  ": good}
	for _, tests := range verdicts {
		for name, body := range tests {
			if err := os.WriteFile(filepath.Join(dir, "test_"+name+".gd"), []byte(header+body+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}

	runner := testkit.Start(t, exec.Command(testkit.Root("scripts", "test-godot"), "--from="+dir))
	for verdict, tests := range verdicts {
		for name := range tests {
			runner.AwaitLine(verdict + " " + filepath.Join(dir, "test_"+name+".gd"))
		}
	}
	total := fmt.Sprintf("GDScript: %d passed, %d failed", len(good), len(bad))
	if code := runner.Wait(); code != 1 || !slices.Contains(runner.Lines(), total) {
		t.Errorf("the runner exited with %d, want 1 and %q", code, total)
	}
	if testkit.Start(t, exec.Command(testkit.Root("scripts", "test-godot"), "no-such-test")).Wait() == 0 {
		t.Error("a filter that matches nothing passed")
	}
}
