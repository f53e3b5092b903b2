// Package tools_test checks the scripts that set up a new machine, and the builds for other systems.
package tools_test

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env = testkit.Root(), append(os.Environ(), env...)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// The socket package is the one with code for Linux alone. Its types are checked from source,
// since go vet would first compile the standard library for each system, which takes minutes.
func TestSocketsCompileForOtherSystems(t *testing.T) {
	native := build.Default // The source importer takes no other context.
	t.Cleanup(func() { build.Default = native })
	build.Default.GOROOT = run(t, nil, "go", "env", "GOROOT") // A test built with -trimpath does not know it.
	for _, system := range []string{"windows", "darwin"} {
		build.Default.GOOS, build.Default.CgoEnabled = system, false
		pkg, err := build.ImportDir(testkit.Root("internal", "network", "socket"), 0)
		testkit.Must(t, err)
		positions := token.NewFileSet()
		files := make([]*ast.File, len(pkg.GoFiles))
		for i, name := range pkg.GoFiles {
			files[i], err = parser.ParseFile(positions, filepath.Join(pkg.Dir, name), nil, 0)
			testkit.Must(t, err)
		}
		checker := types.Config{Importer: importer.ForCompiler(positions, "source", nil)}
		if _, err := checker.Check(pkg.Name, positions, files, nil); err != nil {
			t.Errorf("on %s: %v", system, err)
		}
	}
}

func TestAMachineWithNoGoIsToldWhichToGet(t *testing.T) {
	withoutGo := `PATH=$1; for tool in bash dirname basename mkdir sed; do /bin/ln -s /bin/$tool $1; done; ! scripts/check-go`
	if said := run(t, nil, "bash", "-c", withoutGo, "-", t.TempDir()); !strings.Contains(said, "building needs Go 1.") {
		t.Errorf("the script said %q", said)
	}
}

// Apt only prints what it would fetch, so none of these addresses is asked.
func TestDebiansArchiveIsToldFromOtherRepositories(t *testing.T) {
	const others = "deb https://containers.example/linux/debian stable stable\n" +
		"deb https://proxy.example/deb/debian any-version main\n" +
		"deb http://archive.example/debian-security stable-security main\n"
	for source, want := range map[string]string{
		"deb http://archive.example/debian stable main":            "http://archive.example/debian",
		"deb mirror+file:/etc/apt/mirrors/debian.list stable main": "mirror+file:/etc/apt/mirrors/debian.list",
		"deb http://archive.example/ubuntu noble main":             "",
	} {
		dir := t.TempDir()
		list, config := filepath.Join(dir, "sources.list"), filepath.Join(dir, "apt.conf")
		testkit.Must(t, os.WriteFile(list, []byte(others+source+"\n"), 0o600))
		testkit.Must(t, os.WriteFile(config, []byte(`Dir::Etc::SourceList "`+list+`"; Dir::Etc::SourceParts "-";`), 0o600))
		if got := run(t, []string{"APT_CONFIG=" + config}, "bash", "-c", "source scripts/lib.sh; debian_mirror"); got != want {
			t.Errorf("with %q the archive is %q, want %q", source, got, want)
		}
	}
}

// Stand-ins note what would be done to the system. Nginx is missing, and Caddy is the user's own.
func TestOnlyServicesInstalledForTheTestsAreTurnedOff(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes")
	standIns := `
		command() { [[ $2 != nginx && $2 != faketime ]]; }
		systemctl() { :; }
		as_root() { echo "$*" >>'` + notes + `'; }
	`
	for name, addition := range map[string]string{"lib.sh": standIns, "install-tools": ""} {
		script, err := os.ReadFile(testkit.Root("scripts", name))
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(filepath.Join(dir, name), append(script, addition...), 0o600))
	}
	for _, finder := range []string{"find-postgres", "find-godot"} {
		testkit.Must(t, os.Symlink("/bin/true", filepath.Join(dir, finder)))
	}
	run(t, []string{"XDG_CACHE_HOME=" + dir}, "bash", filepath.Join(dir, "install-tools"))
	done, err := os.ReadFile(notes)
	testkit.Must(t, err)
	if want := "--no-install-recommends nginx-light faketime\nsystemctl --quiet disable --now nginx\n"; !strings.HasSuffix(string(done), want) {
		t.Errorf("the script ran:\n%swant it to end with:\n%s", done, want)
	}
}
