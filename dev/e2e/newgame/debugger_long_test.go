//go:build long

package newgame_test

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestThePanelsServerStopsAtABreakpointInARoomScript(t *testing.T) {
	t.Parallel()
	project, address, debugger := filepath.Join(t.TempDir(), "my game"), testkit.ReserveAddress(t), testkit.ReserveAddress(t)
	run(t, t.TempDir(), testkit.Binary(t), "new", project)
	_, port, _ := net.SplitHostPort(debugger)
	user := panelUser(t, project, address, "debugging", port, "8", filepath.Join(picturesFolder(t), "breakpoint.png"))
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "debug_room.gd"), project, "addons", "user", "debug_room.gd")
	plugin := filepath.Join(project, "addons", "user", "plugin.cfg")
	testkit.WriteFile(t, strings.Replace(testkit.ReadFile(t, plugin), "use_dock.gd", "debug_room.gd", 1), plugin)
	user.Flags, user.Window = append(user.Flags, "--debug-server", "tcp://"+debugger), *pictures != ""
	editor := user.Start(t)
	editor.Await("listening", nil)

	gateway := client.Gateway{URL: "ws://" + address}
	_, err := gateway.Guest(t.Context())
	testkit.Must(t, err)
	rolled := make(chan error, 1)
	go func() {
		player, err := gateway.Join(t.Context(), service.JoinRequest{Level: "world"}, client.Options{})
		if err == nil {
			defer player.Close()
			err = player.Request(t.Context(), "roll", 6, nil)
		}
		rolled <- err
	}()
	var at struct{ Line int }
	if editor.Await("stopped", &at); at.Line != 8 {
		t.Errorf("the editor shows line %d", at.Line)
	}
	var told struct{ Log string }
	if editor.Await("went_on", &told); !strings.Contains(told.Log, "level_name=world file=res://rules/world.gd line=8") {
		t.Errorf("the panel's log lacks the print's place:\n%s", told.Log)
	}
	testkit.Must(t, <-rolled)
}
