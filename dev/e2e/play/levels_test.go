package play_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

var yard = service.JoinRequest{Level: "yard"}

// startWithYard runs a server with a top_down level, and returns a function that moves the level's fence.
func (c *cluster) startWithYard() (moveFence func()) {
	content, err := os.ReadFile(testkit.Root("gameserver", "testdata", "yard.level.json"))
	c.must(err)
	path := filepath.Join(c.t.TempDir(), "yard.level.json")
	c.must(os.WriteFile(path, content, 0o600))
	levels, err := level.Open(level.Config{Dir: filepath.Dir(path), Interval: 20 * time.Millisecond})
	c.must(err)
	c.start(daemon.Config{Levels: levels})
	return func() {
		c.must(os.WriteFile(path, bytes.ReplaceAll(content, []byte("220000"), []byte("2200000")), 0o600))
	}
}

func TestGeometryIsServedByItsHashAndAChangedLevelStartsAfresh(t *testing.T) {
	c := newCluster(t)
	moveFence, account := c.startWithYard(), c.guest()
	player := c.join(account, yard)
	packed, err := account.Geometry(c.ctx, player)
	c.must(err)
	if hash := fmt.Sprintf("%x", sha256.Sum256(packed)); hash != player.Welcome().Geometry {
		t.Errorf("the geometry has the hash %s, where the WELCOME names %s", hash, player.Welcome().Geometry)
	}
	c.earn(player, 3, 3)

	moveFence()
	c.want(fault.LevelChanged, player.Wait(c.ctx))
	again := c.join(account, yard)
	c.earn(again, 0, 3)
	if again.Welcome().Geometry == player.Welcome().Geometry {
		t.Error("the new room has the old geometry")
	}
	_, err = account.Geometry(c.ctx, player)
	c.want(fault.UnknownLevel, err)
}

func TestLevelsThatDidNotChangePlayOn(t *testing.T) {
	c := newCluster(t)
	moveFence := c.startWithYard()
	inLobby, inYard := c.join(c.guest(), lobby), c.join(c.guest(), yard)
	moveFence()
	c.want(fault.LevelChanged, inYard.Wait(c.ctx))
	c.earn(inLobby, 1, 1)
	c.earn(inLobby, 1, 2)
}

func TestAnotherStepVersionIsRefusedOnlyWhereTheServerSteps(t *testing.T) {
	c := newCluster(t)
	c.startWithYard()
	account, newer := c.guest(), client.Options{StepVersion: movewire.Version + 1}
	_, err := account.Join(c.ctx, yard, newer)
	c.want(fault.UnsupportedStep, err)
	player, err := account.Join(c.ctx, lobby, newer)
	c.must(err)
	player.Close()
}

func TestAPortalLeadsToAnotherServerWithTheSave(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	account := c.guest()
	player := c.join(account, lobby)
	c.startWithYard()
	c.earn(player, 7, 7)
	c.must(player.Send("go", "yard"))
	moved, err := account.Follow(c.ctx, player)
	c.must(err)
	defer moved.Close()
	if before, after := player.Welcome(), moved.Welcome(); after.Level != "yard" || after.Server == before.Server {
		t.Errorf("the player went from %s on %s to %s on %s", before.Level, before.Server, after.Level, after.Server)
	}
	c.earn(moved, 0, 7)
}
