package scripted_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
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
	w := world{stack.Split(t, stack.Options{Levels: levels, GameFlags: flags}), t}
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
	killed := ada.Welcome().Server
	servers[slices.IndexFunc(servers, func(s *stack.Service) bool { return isServer(s, killed) })].Kill()
	// She has a lease of her own to wait for, and he has only the room's.
	bo := w.guest()
	testkit.Eventually(t, "the room on the other server", func() bool { return bo.enter(farmOf("ada")) == nil })
	testkit.Must(t, ada.enter(farmOf("ada")))
	ada.wantReply("look", nil, farm{Key: "ada", Crops: "corn,rye", Planted: 2})
}

// isServer relies on a server's id ending in its port.
func isServer(s *stack.Service, id string) bool {
	_, port, _ := strings.Cut(s.Address, ":")
	return strings.HasSuffix(id, port)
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
