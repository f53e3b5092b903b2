package lobby_test

import (
	"crypto/md5" //nolint:gosec // It is the digest that GDScript has for a string.
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
)

const (
	// A float64 cannot hold this number.
	exact = "9007199254740993"
	// This is the largest body that a client may send by default.
	maxMessage = 64 << 10
)

func mebibyte() []byte {
	bytes := make([]byte, 1<<20)
	for i := range bytes {
		bytes[i] = byte(i * i >> 3)
	}
	return bytes
}

func shop(room *gameserver.Room) {
	room.OnJoin(func(p *gameserver.Player) {
		p.SetPrivate("gold", *gameserver.Saved(p, "gold", int64(0)))
		p.Set("hat", "red")
	})
	gameserver.Handle(room, "deposit", func(p *gameserver.Player, gold int64) (int64, error) {
		*gameserver.Saved(p, "gold", int64(0)) = gold
		p.SetPrivate("gold", gold)
		p.Send("deposited", gold)
		p.Emit("cheer", gold)
		return gold, nil
	})
	gameserver.Listen(room, "buy", func(*gameserver.Player, any) error {
		return gameserver.Fail("no_gold", "You need 5 gold.")
	})
	gameserver.Handle(room, "map", func(*gameserver.Player, any) ([]byte, error) { return mebibyte(), nil })
	gameserver.Handle(room, "measure", func(_ *gameserver.Player, text string) (int, error) { return len(text), nil })
	gameserver.Listen(room, "crash", func(p *gameserver.Player, _ any) error {
		*gameserver.Saved(p, "gold", int64(0)) = -1
		panic("a bug in the rules")
	})
}

func TestValuesErrorsAndLimitsReachGDScript(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Game: shop})
	ada, bob := named(t, s.URL, "Ada"), guest(t, s.URL)
	ada.Do("open", "res://demo/main.tscn")
	bob.Do("join", "lobby")
	bob.Do("until", "entities.size() == 2")

	for from, got := range map[string]string{
		"a reply":      ada.Do("request_exactly", "deposit", exact),
		"a message":    ada.Next("message").Value,
		"their events": bob.Next("entity_event").Value,
	} {
		if got != exact {
			t.Errorf("%s gave %s, want %s", from, got, exact)
		}
	}
	ada.Expect("me.props.gold", exact)
	bob.Expect("here.entity_named('Ada').props", `{ "hat": "red" }`)
	ada.Do("leave")
	ada.Do("join", "lobby")
	ada.Expect("me.props.gold", exact)

	ada.Try("request", "buy").Want(t, "no_gold", "You need 5 gold.")
	ada.Do("send", "buy")
	ada.Next("message_failed").Want(t, "no_gold", "You need 5 gold.")

	want := fmt.Sprintf("1048576 bytes, md5 of hex %x", md5.Sum([]byte(hex.EncodeToString(mebibyte())))) //nolint:gosec // As above.
	if got := ada.Do("request", "map"); got != want {
		t.Errorf("the large reply is %s, want %s", got, want)
	}
	const header = 8 // A string's type and length.
	if got := ada.Do("request_text", "measure", maxMessage-header); got != fmt.Sprint(maxMessage-header) {
		t.Errorf("the largest message arrived with %s bytes", got)
	}
	ada.Try("request_text", "measure", maxMessage-header+1).Want(t, "too_large", "65536")
	ada.Try("send", strings.Repeat("n", 65)).Want(t, "bad_request", "64")
	ada.Expect("state", playing)
}

func TestAPanicEndsOneRoomAndItsLastSavesStand(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Game: shop})
	ada, bob := guest(t, s.URL), guest(t, s.URL)
	bob.Do("join", "lobby", map[string]any{"private": true})
	ada.Do("join", "lobby")
	ada.Do("request", "deposit", 7)
	ada.Do("join", "lobby")
	crash := ada.Try("request", "crash")
	left := ada.Next("left")
	if left.Code != "room_crashed" || crash != left {
		t.Errorf("the request ended with %v and play with %v, want room_crashed", crash, left)
	}
	bob.Do("request", "deposit", 1)
	ada.Do("join", "lobby")
	ada.Expect("me.props.gold", "7")
}
