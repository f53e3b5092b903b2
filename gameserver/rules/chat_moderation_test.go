package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestARoomsChatKeepsABlockedPlayerFromTheBlockerAndDoesNotSaySo(t *testing.T) {
	room, _ := newScene(nil).open(t)
	ana, bo, pest := room.Join("ana"), room.Join("bo"), room.Join("pest")
	room.SetBlocked("ana", "pest")
	for _, channel := range []string{"room", "nearby", "whisper"} {
		expect(t, channel, ask(pest, "chat", fields{"text": "boo", "channel": channel, "to": "ana"}), "ok")
	}
	expect(t, "ana", heard(ana), "")
	expect(t, "bo", heard(bo), "room pest>:boo|nearby pest>:boo")
	expect(t, "pest", heard(pest), "room pest>:boo|nearby pest>:boo|whisper pest>ana:boo")
	expect(t, "to the blocked", ask(ana, "chat", fields{"text": "go", "channel": "whisper", "to": "pest"}), "player_blocked")
}

func TestAMuteHoldsInARoomsChat(t *testing.T) {
	room, _ := newScene(nil).open(t)
	ana, pest := room.Join("ana"), room.Join("pest")
	room.SetMuted("pest", true)
	for _, channel := range []string{"room", "nearby", "whisper"} {
		expect(t, channel, ask(pest, "chat", fields{"text": "boo", "channel": channel, "to": "ana"}), "muted")
	}
	room.SetMuted("pest", false)
	expect(t, "afterwards", ask(pest, "chat", fields{"text": "sorry"}), "ok")
	expect(t, "ana", heard(ana), "room pest>:sorry")
}

func TestOnlyALineThatTheRoomHeardCanBeReported(t *testing.T) {
	room, _ := newScene(nil).open(t)
	ana, bo, pest := room.Join("ana"), room.Join("bo"), room.Join("pest")
	report := func(by *gametest.Client, text string) string {
		return ask(by, "tickhall.report", fields{"from": "pest", "text": text, "reason": "rude\x01"})
	}
	account := pest.Player.Account()
	ask(pest, "chat", fields{"text": "fool", "channel": "whisper", "to": "ana"})
	expect(t, "their own", report(pest, "fool"), "line_not_found")
	pest.Leave()
	expect(t, "made up", report(ana, "worse"), "line_not_found")
	expect(t, "another's whisper", report(bo, "fool"), "line_not_found")
	expect(t, "after they left", report(ana, "fool"), "ok")
	room.Wait(2 * time.Second)
	expect(t, "stored", fmt.Sprint(room.ReportedLines()), fmt.Sprintf("[{[] %d pest whisper fool rude}]", account))
}
