package scripted_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/testkit"
)

// farm is the reply to the farm's request "look".
type farm struct {
	Key, Crops     string
	Planted, Floor int
}

func farmOf(key string) service.JoinRequest { return service.JoinRequest{Level: "farm", Key: key} }

func TestAHundredJoinsReachOneKeyedRoomWhoseSaveOutlastsItsClosingAndAKill(t *testing.T) {
	t.Parallel()
	game, levels := project(t)
	flags := []string{"--game", game, "--godot", testkit.GodotPath(t), "--save-interval", "1h"}
	at := testkit.Database{URL: testkit.Postgres(t)}
	w := world{stack.Split(t, stack.Options{Levels: levels, Database: at, GameFlags: flags}), t}
	servers := []*stack.Service{w.Game, w.AddGameServer()}
	gateways := []string{w.URL, "ws://" + w.AddGateway("--authserver", w.AddAuthserver().URL).Address}

	crowd := make([]*guest, 100)
	for i := range crowd {
		crowd[i] = w.guest()
		crowd[i].gateway.URL = gateways[i%len(gateways)]
	}
	failures := make([]error, len(crowd))
	var joins sync.WaitGroup
	for i, g := range crowd {
		joins.Go(func() { failures[i] = g.enter(farmOf("ada")) })
	}
	joins.Wait()
	ada := crowd[0]
	for i, g := range crowd {
		if testkit.Must(t, failures[i]); g.Welcome().Room != ada.Welcome().Room {
			t.Fatalf("the joins reached the rooms %s and %s", ada.Welcome().Room, g.Welcome().Room)
		}
	}
	wantFault(t, w.guest().enter(farmOf("ada")), "room_full")
	ada.wantReply("plant", "corn", nil)
	ada.wantRefusal("plant", "weed", "script_error")
	ada.wantReply("close", nil, nil)
	testkit.Eventually(t, "the room's next life", func() bool { return ada.enter(farmOf("ada")) == nil })
	ada.wantReply("look", nil, farm{Key: "ada", Crops: "corn", Planted: 1})

	ada.wantReply("plant", "rye", nil)
	ada.wantReply("store", nil, nil)
	ada.wantReply("plant", "oats", nil)
	killed, err := database.Column[string](dbtest.Open(t, database.Location(at)).QueryRow(t.Context(),
		`SELECT server_id FROM rooms WHERE id = $1`, ada.Welcome().Room))
	testkit.Must(t, err)
	// A server's id ends in its port.
	_, port, _ := strings.Cut(servers[0].Address, ":")
	if !strings.HasSuffix(killed, "-"+port) {
		slices.Reverse(servers)
	}
	servers[0].Kill()
	// She has a lease of her own to wait for, and he has only the room's.
	bo := w.guest()
	testkit.Eventually(t, "the room on the other server", func() bool { return bo.enter(farmOf("ada")) == nil })
	testkit.Must(t, ada.enter(farmOf("ada")))
	ada.wantReply("look", nil, farm{Key: "ada", Crops: "corn,rye", Planted: 2})
}

func TestAKilledServerLosesOnlyTheLastIntervalOfAKeyedRoomWhoseSaveStaffCanMend(t *testing.T) {
	t.Parallel()
	game, levels := project(t)
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		flags := []string{"--game", game, "--godot", testkit.GodotPath(t), "--save-interval", "1s"}
		w := world{stack.ServeProcess(t, stack.Options{Levels: levels, Database: at, GameFlags: flags}), t}
		// This is the longest key, and longer in bytes than that of a game's record can be.
		key := strings.Repeat("🌽", service.MaxRoomKey)
		cellar, record := service.JoinRequest{Level: "cellar", Key: key}, service.RoomSaveKey("cellar", key)
		ada, bo := w.guest(), w.guest()
		testkit.Must(t, ada.enter(cellar))
		testkit.Eventually(t, "the lasting gem", func() bool { return request[farm](ada, "look", nil).Planted == 50 })
		ada.wantReply("plant", "corn", nil)
		db := dbtest.Open(t, database.Location(at))
		testkit.Eventually(t, "the interval's save", func() bool {
			stored, err := records.Read(t.Context(), db, record)
			return err == nil && bytes.Contains(stored.Value, []byte("corn"))
		})
		w.Game.Kill()
		w.Game.Start()
		testkit.Eventually(t, "the room's next life", func() bool { return bo.enter(cellar) == nil })
		bo.wantReply("plant", "rye", nil)
		bo.wantReply("look", nil, farm{Key: key, Crops: "corn,rye", Planted: 1})

		w.Game.Stop()
		w.Command("records", "mend", record, "crops[0]", "--to", `"oats"`)
		w.Game.Start()
		testkit.Must(t, ada.enter(cellar))
		ada.wantReply("look", nil, farm{Key: key, Crops: "oats,rye", Planted: 51})
	})
}

func TestAGameReturnsToItsKeyAfterARestartAndUntouchedRoomsStoreNothing(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	w := serve(t, stack.Options{Database: testkit.Database{Dir: data}})
	game, _ := project(t)
	farmer := testkit.Godot{Project: game, Script: "res://farmer.gd", Args: []string{w.URL}, Flags: []string{"--max-fps", "60"}}.Start(t)
	var planted struct{ Codes []string }
	farmer.Await("planted", &planted)
	if want := []string{"bad_request", "keep_out", "", "7"}; !slices.Equal(planted.Codes, want) {
		t.Errorf("the joins gave %q, want %q", planted.Codes, want)
	}
	w.Game.Restart()
	var back struct{ Farm farm }
	if farmer.Await("back", &back); back.Farm != (farm{Key: "ada", Crops: "corn", Planted: 1}) {
		t.Errorf("the game came back to %+v", back.Farm)
	}
	db, err := database.Open(t.Context(), database.Location{Dir: data})
	testkit.Must(t, err)
	stored, err := database.All(t.Context(), db, database.Column[string], `SELECT key FROM records`)
	if testkit.Must(t, errors.Join(err, db.Close())); !slices.Equal(stored, []string{"@rooms/farm/ada"}) {
		t.Errorf("the records are %q", stored)
	}

	forger := w.guest()
	testkit.Must(t, forger.enter(service.JoinRequest{Level: "farm", RoomOptions: service.RoomOptions{Settings: []byte(`{"floor":99}`)}}))
	forger.wantReply("look", nil, farm{})
	forger.wantReply("descend", nil, nil)
	testkit.Must(t, forger.take(forger.gateway.Follow(forger.patience(), forger.Player)))
	forger.wantReply("look", nil, farm{Floor: 3})
}
