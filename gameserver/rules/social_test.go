package rules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func heard(client *gametest.Client) string {
	var lines []string
	for _, line := range gametest.Received[rules.ChatLine](client, "chat") {
		lines = append(lines, fmt.Sprintf("%s %s>%s:%s", line.Channel, line.From, line.To, line.Text))
	}
	return strings.Join(lines, "|")
}

func TestChatReachesItsChannelUnderTheSendersOwnName(t *testing.T) {
	room, _ := newScene(fields{"nearby_distance": 100}).open(t)
	ana, bo, cy := room.Join("ana"), room.Join("bo"), room.Join("Cy")
	cy.Player.Teleport(vec{X: 500})
	expect(t, "room", ask(ana, "chat", fields{"text": " [b]hi\nbo: yes\u202e ", "from": "admin"}), "ok")
	expect(t, "nearby", ask(ana, "chat", fields{"text": "psst", "channel": "nearby"}), "ok")
	expect(t, "whisper", ask(ana, "chat", fields{"text": "you", "channel": "whisper", "to": "cY"}), "ok")
	expect(t, "bo", heard(bo), "room ana>:[b]hi bo: yes|nearby ana>:psst")
	expect(t, "cy", heard(cy), "room ana>:[b]hi bo: yes|whisper ana>Cy:you")
}

func TestChatRefusesWithTheReason(t *testing.T) {
	room, stock := newScene(nil).open(t)
	stock.Chat.Filter = func(_ *gameserver.Player, line *rules.ChatLine) error {
		if line.Text == "darn" {
			return gameserver.Fail("rude", "mind your words")
		}
		return nil
	}
	ana := room.Join("ana")
	expect(t, "empty", ask(ana, "chat", fields{"text": " \n"}), "bad_request")
	expect(t, "long", ask(ana, "chat", fields{"text": strings.Repeat("é", 501)}), "too_large")
	expect(t, "channel", ask(ana, "chat", fields{"text": "a", "channel": "guild"}), "bad_request")
	expect(t, "a name that would be slow to compare", ask(ana, "chat", fields{"text": "a", "channel": "whisper", "to": strings.Repeat("é", 30_000)}), "bad_request")
	expect(t, "stranger", ask(ana, "chat", fields{"text": "a", "channel": "whisper", "to": "zed"}), "player_not_found")
	expect(t, "filter", ask(ana, "chat", fields{"text": "darn"}), "rude")
	for range 3 {
		expect(t, "in the burst", ask(ana, "chat", fields{"text": "a"}), "ok")
	}
	expect(t, "past the burst", ask(ana, "chat", fields{"text": "a"}), "rate_limited")
	room.Wait(time.Second)
	expect(t, "a second later", ask(ana, "chat", fields{"text": "a"}), "ok")

	quiet, _ := newScene(fields{"chat": false}).open(t)
	expect(t, "turned off", ask(quiet.Join("ana"), "chat", fields{"text": "a"}), "unknown_message")
}

func TestLooksReachOthersButCannotTouchTheServersProperties(t *testing.T) {
	room, _ := newScene(fields{"max_health": 50}).open(t)
	ana, bo := room.Join("ana"), room.Join("bo")
	me := ana.Player.Entity
	expect(t, "set", ask(ana, "look.set", fields{"animation": "run", "health": 999}), "ok")
	expect(t, "emit", ask(ana, "look.emit", fields{"name": "wave", "value": 2}), "ok")
	expect(t, "seen", property(bo, me, "look.animation")+property(bo, me, "health"), "run50")
	expect(t, "events", fmt.Sprint(gametest.Events[int](bo, me, "look.wave"), gametest.Events[int](ana, me, "look.wave")), "[2] []")

	expect(t, "large", ask(ana, "look.set", fields{"skin": strings.Repeat("x", 1024)}), "too_large")
	expect(t, "a long name", ask(ana, "look.set", fields{strings.Repeat("x", 60): 1}), "bad_request")
	expect(t, "no name", ask(ana, "look.emit", fields{"value": 1}), "bad_request")
	many := fields{}
	for i := range 31 {
		many[fmt.Sprint(i)] = i
	}
	expect(t, "many", ask(ana, "look.set", many), "too_large")
}

func TestTheSmallPartsOfALookAreCountedApartFromItsProperties(t *testing.T) {
	room, _ := newScene(nil).open(t)
	ana, bo := room.Join("ana"), room.Join("bo")
	numbered := func(prefix string, count int, value any) fields {
		values := fields{}
		for i := range count {
			values[fmt.Sprint(prefix, i)] = value
		}
		return values
	}
	expect(t, "all the parts", ask(ana, "look.set", numbered("~", 128, 1)), "ok")
	expect(t, "one part more", ask(ana, "look.set", numbered("~", 129, 1)), "too_large")
	expect(t, "parts that grew", ask(ana, "look.set", numbered("~", 33, strings.Repeat("x", 100))), "too_large")
	expect(t, "all the properties", ask(ana, "look.set", numbered("hat", 32, 1)), "ok")
	room.Wait(time.Second)
	expect(t, "seen", property(bo, ana.Player.Entity, "look.~127"), "1")
}

func TestAFloodOfLooksSlowsOnlyTheSender(t *testing.T) {
	room, _ := newScene(nil).open(t)
	ana, bo := room.Join("ana"), room.Join("bo")
	me, padding := ana.Player.Entity, strings.Repeat("x", 990)
	changes, last := 0, ""
	for i := range 100 {
		ana.Send("look.set", fields{"skin": fmt.Sprint(i, padding)})
		ana.Send("look.emit", fields{"name": "boom", "value": padding})
		room.Tick(1)
		if now := property(bo, me, "look.skin"); now != last {
			changes, last = changes+1, now
		}
	}
	// 5 s at 2 KiB a second, and a burst of 4 KiB.
	if events := len(gametest.Events[string](bo, me, "look.boom")); events > 14 || events < 10 || changes > 14 || changes < 10 {
		t.Errorf("%d events and %d changes were passed on, want 10 to 14 of each", events, changes)
	}
	room.Wait(time.Second)
	expect(t, "the newest value arrives", property(bo, me, "look.skin"), fmt.Sprint(99, padding))
}
