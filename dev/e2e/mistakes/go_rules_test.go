package mistakes_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// The stock server would let such a game in, and then know none of its rules.
func TestAGameWithGoRulesIsToldToStartItsOwnServer(t *testing.T) {
	t.Parallel()
	folder, nobody := filepath.Join(t.TempDir(), "my game"), testkit.ReserveAddress(t)
	tickhall(t, 0, "new", folder, "--go", "--source", testkit.Root())
	command := regexp.MustCompile("go -C server run [^`]+").FindString(testkit.ReadFile(t, folder, "README.md"))
	game := withNewcomer(t, folder)
	wantNothing(t, game.edit(t, "save_every_scene"))
	wantOne(t, game.play(t, "pressing_guest", "ws://"+nobody, ""), `"`+strings.Replace(command, "--levels", "--listen "+nobody+" --levels", 1)+`"`)
}
