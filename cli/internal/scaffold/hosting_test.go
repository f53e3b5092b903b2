package scaffold

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func shippedHosting(t *testing.T, name string) string {
	t.Helper()
	content, err := fs.ReadFile(templates, "templates/common/"+hostingDir+name)
	testkit.Must(t, err)
	return string(content)
}

func TestTheNextReleaseWillKnowTodaysHostingFiles(t *testing.T) {
	for name, digests := range releasedHosting {
		if today := digest([]byte(shippedHosting(t, name))); !slices.Contains(digests, today) {
			t.Errorf("add %q to the digests of %s in releasedHosting", today, name)
		}
	}
}

func TestAnUpgradeRenewsTheHostingFilesThatWereNotEdited(t *testing.T) {
	project, unit := t.TempDir(), shippedHosting(t, "tickhall.service")
	start, end := strings.Index(unit, "# Each scripted room"), strings.Index(unit, "\n# It may open")
	const ownTimer = "[Timer]\nOnCalendar=hourly\n"
	for name, content := range map[string]string{
		"project.godot":                      "config_version=5\n",
		hostingDir + "tickhall.service":      strings.ReplaceAll(unit[:start]+unit[end:], "\n", "\r\n"), // That of 0.1.0, on Windows.
		hostingDir + "tickhall-backup.timer": ownTimer,
		hostingDir + "tickhall-host":         shippedHosting(t, "tickhall-host"),
	} {
		testkit.WriteFile(t, content, project, name)
	}
	done, err := InstallAddon(project)
	testkit.Must(t, err)
	if !slices.Equal(done.Renewed, []string{hostingDir + "tickhall.service"}) || !slices.Equal(done.Edited, []string{hostingDir + "tickhall-backup.timer"}) {
		t.Errorf("the upgrade says %+v", done)
	}
	for name, want := range map[string]string{
		"tickhall.service": unit, "tickhall-backup.timer": ownTimer, "tickhall-backup.timer.new": shippedHosting(t, "tickhall-backup.timer"),
	} {
		if got := testkit.ReadFile(t, project, hostingDir, name); got != want {
			t.Errorf("%s holds:\n%s", name, got)
		}
	}
	if _, err := os.Stat(filepath.Join(project, hostingDir, "tickhall-backup.service")); err == nil {
		t.Error("a file that the game had removed is back")
	}
}
