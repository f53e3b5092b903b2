package gameserver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

// onALedge is a level whose only floor runs from x = -50 to 50, just under the origin.
func onALedge(t *testing.T, mode, nodes string) gametest.Option {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ledge.level.json")
	content := fmt.Sprintf(`{
		"tickhall_level": 1, "dimensions": 2, "mode": %q, "bounds": [-900000, -200000, 900000, 200000], "nodes": [%s],
		"walls": [{"path": "Ledge", "shapes": [{"points": [-50000, 9000, 50000, 9000, 50000, 20000, -50000, 20000]}]}]
	}`, mode, nodes)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return gametest.WithLevel(path)
}

func TestAPlayerWhoFallsOffTheWorldStartsAgain(t *testing.T) {
	const spawn = `{"id": "Start", "classes": ["TickhallSpawn2D"], "position": [20000, 0]}`
	for _, each := range []struct {
		name, mode, nodes string
		want              gameserver.Vec
	}{
		{"at the spawn point", "platformer", spawn, gameserver.Vec{X: 20}},
		{"at the spawn point, on asking", "reported", spawn, gameserver.Vec{X: 20}},
		{"where they entered, with no spawn point", "reported", "", gameserver.Vec{}},
	} {
		t.Run(each.name, func(t *testing.T) {
			var restarts []gameserver.Vec
			room := gametest.New(t, func(room *gameserver.Room) {
				room.OnFall(func(p *gameserver.Player) { restarts = append(restarts, p.Position()) })
			}, onALedge(t, each.mode, each.nodes))
			ana := room.Join("ana")
			ana.AskRespawn()
			ana.Walk(gameserver.Vec{X: 1}, 300*time.Millisecond)
			expect(t, "restarts before the fall", len(restarts), 0)
			ana.Walk(gameserver.Vec{Y: 1}, 2*time.Second)
			ana.AskRespawn()
			room.Tick(2)
			expect(t, "restarts", fmt.Sprint(restarts), fmt.Sprint([]gameserver.Vec{each.want}))
		})
	}
}
