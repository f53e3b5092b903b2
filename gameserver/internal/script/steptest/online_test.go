package steptest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	listen     = flag.String("listen", "", "where the server listens for the game, such as an address in a network namespace")
	gamePrefix = flag.String("game-prefix", "", `what the game's command starts with, such as "ip netns exec NAME"`)
)

// TestAGamePlaysOverSockets has a TickhallWorld join the real command. With -listen, the network between them
// is the only source of lag. The other players are in this process, beside the server.
func TestAGamePlaysOverSockets(t *testing.T) {
	t.Parallel()
	length, levels, crowds := 3*time.Second, []string{"first_person"}, []int{2}
	if *isFull {
		length, levels, crowds = 5*time.Minute, controllers, []int{0, 19}
	}
	for _, level := range levels {
		for _, others := range crowds {
			t.Run(fmt.Sprintf("%s/%d_others", level, others), func(t *testing.T) {
				url := serve(t)
				for i := range others {
					addOther(t, url, level, uint64(i))
				}
				game := startGame(t, "res://online.gd", url, level, fmt.Sprint(length.Seconds()))
				game.WaitUpTo(length + 2*testkit.Patience)
				var played struct {
					Corrections []correction
					Hands       hands
					Entities    int
				}
				game.Await("played", &played)
				t.Log(describe(level, played.Corrections, played.Hands, length))
				if played.Entities != 1+others || played.Hands.Travelled < 1 {
					t.Errorf("the game had %d entities, and travelled %v", played.Entities, played.Hands.Travelled)
				}
				if slices.ContainsFunc(game.Lines(), func(line string) bool { return strings.Contains(line, "ERROR") || strings.Contains(line, "Tickhall:") }) {
					t.Error("the game logged a problem")
				}
			})
		}
	}
}

func serve(t *testing.T) (url string) {
	t.Helper()
	game, address, flags := project(t, jolt), *listen, []string{}
	if address == "" {
		address, flags = testkit.ReserveAddress(t), []string{"--link", "wifi"}
	}
	command := exec.Command(testkit.Binary(t), slices.Concat([]string{
		"serve", "--listen", address, "--game", game, "--godot", testkit.GodotPath(t), "--levels", filepath.Join(game, "levels"), "--max-godots", "1",
	}, flags)...)
	command.Dir = t.TempDir()
	testkit.Start(t, command)
	gateway := client.Gateway{URL: "http://" + address}
	testkit.Eventually(t, "the server", func() bool {
		_, err := gateway.Guest(t.Context())
		return err == nil
	})
	return gateway.URL
}

func startGame(t *testing.T, script string, args ...string) *testkit.Process {
	t.Helper()
	words := slices.Concat(strings.Fields(*gamePrefix),
		[]string{testkit.GodotPath(t), "--headless", "--max-fps", "60", "--path", project(t, jolt), "--script", script, "--"}, args)
	command := exec.Command(words[0], words[1:]...)
	command.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
	return testkit.Start(t, command)
}

// addOther has a player make random inputs until the test ends.
func addOther(t *testing.T, url, level string, seed uint64) {
	t.Helper()
	gateway := &client.Gateway{URL: url}
	_, err := gateway.Guest(t.Context())
	testkit.Must(t, err)
	var mutex sync.Mutex
	var tick int64
	// Its clock is the tick of the last snapshot, and so starts at zero.
	steering := newDriver(0, 3, seed)
	player, err := gateway.Join(t.Context(), service.JoinRequest{Level: level}, client.Options{
		DropMessages: true,
		OnRecord: func(world *wire.Mirror, record *wire.ServerRecord) {
			mutex.Lock()
			defer mutex.Unlock()
			if tick = world.Tick; record.Type == wire.ServerMove {
				_, _ = steering.Receive(record.Payload) // With no layout it stands still.
			}
		},
	})
	testkit.Must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	t.Cleanup(func() {
		stop()
		player.Close()
		working.Wait()
	})
	working.Go(func() {
		for ticker := time.Tick(gameserver.TickInterval); ctx.Err() == nil; <-ticker {
			mutex.Lock()
			payload := steering.next(tick * wire.TickMicros)
			mutex.Unlock()
			if payload != nil && player.Move(payload) != nil {
				return
			}
		}
	})
}
