package relay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// rawCommand starts a packet of SceneMultiplayer.send_bytes.
const rawCommand = "\x03"

// wantCount waits for the numbers 1 to last from a sender, each once and in order.
func wantCount(p puppet, sender, last int) {
	p.t.Helper()
	p.hears("reliable %d #%d", last, sender)
	got := slices.DeleteFunc(p.log(), func(line string) bool {
		return !strings.HasPrefix(line, "reliable") || !strings.HasSuffix(line, fmt.Sprint("#", sender))
	})
	for index, line := range got {
		if want := fmt.Sprintf("reliable %d #%d", index+1, sender); line != want {
			p.t.Fatalf("heard %q where %q was due", line, want)
		}
	}
}

func TestAPeerLosesNothingAndSaysWhyItEnded(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	host, ada := startPuppet(t, s.URL), startPuppet(t, s.URL, "the limit is 65526", "needs a relay room")
	ada.expect("<null>", "client.multiplayer_peer()")
	host.enter("relay", `{"create": true, "private": true}`)
	byCode := fmt.Sprintf(`{"code": %q}`, host.do("client.room.code"))

	t.Log("packets wait while a scene loads")
	ada.expect("ok", `join.bind("", %s)`, byCode)
	host.hears("connected #2")
	host.do("stage.count_off(1, 50)")
	ada.do("load_scene.bind(3.0)")
	ada.expect("2", "assign()")
	wantCount(ada, 1, 50)

	t.Log("each knows who the other is")
	host.expect(ada.do("client.account.id"), "peer.identity(2).account")
	ada.expect(host.do("client.account.username"), "peer.identity(1).name")

	t.Log("both keep their ids over a cut link")
	for round, cut := range []puppet{ada, host} {
		cut.do("cut_socket()")
		host.do("stage.count_off(%d, %d)", 51+50*round, 100+50*round)
		ada.do("stage.count_off(%d, %d)", 1+50*round, 50+50*round)
		wantCount(ada, 1, 100+50*round)
		wantCount(host, 2, 50+50*round)
	}
	if slices.Contains(host.log(), "disconnected #2") || slices.Contains(ada.log(), "server_disconnected") {
		t.Fatal("a cut link showed as a disconnection")
	}

	t.Log("1 MiB arrives from the host, and fails at a player")
	ada.hears("reliable %s #1", host.do("stage.send_bulk(1048576)"))
	ada.do("stage.send_bulk(1048576)")
	ada.AwaitLine("the limit is 65526. Send less at once, or raise the server's --max-message")
	host.hears("reliable %s #2", ada.do("stage.send_bulk(65000)"))

	t.Log("a kick, a lock and the host's leaving each have a reason")
	host.do(`[api.set_refuse_new_connections(true), peer.kick(2, "be kind")]`)
	host.hears("disconnected #2")
	ada.hears("server_disconnected")
	ada.expect("kicked: be kind", "peer.end_reason")
	if got := ada.do(`join.bind("", %s)`, byCode); !strings.HasPrefix(got, "room_locked") {
		t.Fatalf("joining a locked room gave %s", got)
	}
	host.do("api.set_refuse_new_connections(false)")
	testkit.Eventually(t, "the room to open", func() bool { return ada.do(`join.bind("", %s)`, byCode) == "ok" })
	ada.do("assign()")
	host.hears("connected #3")
	host.do(`[stage.actor.rpc("local", "bye"), api.set_multiplayer_peer(null)]`)
	ada.hears("local bye #1")
	testkit.Eventually(t, "the end", func() bool { return ada.do("peer.get_connection_status()") == "0" })
	ada.expect("host_left: the host left the room", "peer.end_reason")
}

func TestARoomThatEndsBeforeThePeerIsAssignedStillTellsAll(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	ada := startPuppet(t, s.URL)
	ada.do("stage.tell_bytes()")
	for _, said := range [][]string{nil, {"bye"}} {
		host, _ := room(t, s, 0)
		before := len(ada.log())
		ada.expect("ok", `join.bind("", {"room": %q})`, host.Welcome().Room)
		want := []string{"connected_to_server", "connected #1"}
		for _, text := range said {
			testkit.Must(t, host.Post(packets(packet(2, rawCommand+text))))
			want = append(want, "bytes "+text+" #1")
		}
		testkit.Must(t, host.Leave(patience(t)))
		testkit.Eventually(t, "the end", func() bool { return ada.do("client.room.is_empty()") == "true" })

		ada.expect("2", "assign()")
		testkit.Eventually(t, "the peer's end", func() bool { return ada.do("peer.get_connection_status()") == "0" })
		if got := ada.log()[before:]; !slices.Equal(got, append(want, "disconnected #1", "server_disconnected")) {
			t.Fatalf("after %q the game heard %q", said, got)
		}
		ada.expect("host_left", "peer.end_reason.code")
	}
}

func TestAHostThatRefusesNeverSeesAPlayerWhoBeatTheLock(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	host := startPuppet(t, s.URL)
	host.expect("ok", `join.bind("relay", {"create": true})`)
	late := seat(t, guest(s), service.JoinRequest{Room: host.do("client.room.id")})
	testkit.Must(t, late.Post(packets(packet(1, rawCommand+"hello"))))
	host.do("[assign(), api.set_refuse_new_connections(true)]")
	wantCode(t, late.Wait(patience(t)), "kicked")
	if heard := host.log(); len(heard) > 0 {
		t.Fatalf("the host heard %q", heard)
	}
}

func TestACrashedGameGetsBackIntoALockedRoom(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Flags: []string{"--grace", "10m"}})
	host, ada := startPuppet(t, s.URL), guest(s)
	host.enter("relay", `{"create": true, "private": true}`)
	byCode := service.JoinRequest{Code: host.do("client.room.code")}
	player := seat(t, ada, byCode)
	host.hears("connected #2")
	host.do("api.set_refuse_new_connections(true)")
	eve := guest(s)
	testkit.Eventually(t, "the lock", func() bool {
		_, err := eve.Ticket(t.Context(), byCode)
		return fault.RoomLocked.Is(err)
	})
	for i, request := range []service.JoinRequest{byCode, {}} {
		player.Close()
		player = seat(t, ada, request)
		host.hears("connected #%d", 3+i)
	}
}

func TestADedicatedHostsSavesSurviveItsDeath(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	first, second, ada := startPuppet(t, s.URL), startPuppet(t, s.URL), startPuppet(t, s.URL)
	if got := first.do(`open_room.bind("cave", "a guess")`); !strings.HasPrefix(got, "wrong_key: ") {
		t.Fatalf("a wrong key gave %s", got)
	}
	first.expect("ok", `open_room.bind("cave", %q)`, s.HostKey)
	first.expect("ok", `open_room.bind("peak", %q)`, s.HostKey)
	ada.enter("peak", "{}")
	first.hears("connected #2")
	first.expect("[0, 1]", "[hosts[0].multiplayer.get_peers().size(), hosts[1].multiplayer.get_peers().size()]")
	ada.do("stage.count_off(1, 3)")
	wantCount(first, 2, 3)
	first.expect("<null>", "load_save.bind(1, 2)")
	first.expect("unknown_peer", "load_save.bind(0, 2)")
	first.expect("ok", `hosts[1].store_save.bind(2, [12, Vector2(1, 2)])`)

	first.Kill()
	second.expect("ok", `open_room.bind("peak", %q)`, s.HostKey)
	testkit.Eventually(t, "the dead host's room to leave the list", func() bool {
		var list struct{ Rooms []struct{ Players int } }
		testkit.Must(t, s.Call("rooms", s.Guest().AccessToken, map[string]string{"level": "peak"}, &list))
		return len(list.Rooms) == 1 && list.Rooms[0].Players == 0
	})
	ada.enter("peak", "{}")
	second.hears("connected #2")
	second.expect("[12, (1.0, 2.0)]", "load_save.bind(0, 2)")

	t.Log("what is stored in peer_disconnected is the last save, and a kick does not cancel a join under way")
	ada.do(`join_slowly("peak")`)
	second.do("hosts[0].peer.kick(2)")
	second.hears("disconnected #2")
	ada.hears("slow join: ok")
	ada.do("assign()")
	second.hears("connected #3")
	second.expect("last", "load_save.bind(0, 3)")

	t.Log("freeing a host ends its room")
	second.do("hosts[0].queue_free()")
	testkit.Eventually(t, "the end", func() bool { return ada.do("peer.get_connection_status()") == "0" })
	ada.expect("host_left", "peer.end_reason.code")
}
