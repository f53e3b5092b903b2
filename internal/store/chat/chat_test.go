package chat_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/chat"
	"github.com/tickhall/tickhall/internal/store/playertest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestALineReachesItsChannelOnceAndAStrangerLearnsNothing(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, cy, stranger := w.player("ada"), w.player("bo"), w.player("cy"), w.player("stranger")
		w.gather(1, ada, bo)
		w.gather(2, cy)
		ada.say("party", " [b]hi\nbo: \x00yes\u202e ")
		ada.say("guild", "100% '_\\")
		ada.say("TRADE", "sword")
		ada.say("whisper BO", "psst")
		const all = "party ada>:[b]hi bo:  yes|guild ada>:100% '_\\|trade ada>:sword|whisper ada>bo:psst"
		for p, want := range map[player]string{ada: all, bo: all, cy: "trade ada>:sword", stranger: ""} {
			p.heard(want)
			p.reads("", want)
		}
		bo.reads("whisper", "whisper ada>bo:psst")
		for _, channel := range []string{"party", "guild", "trade", "empty", "party:1", "guild:1", fmt.Sprint("whisper:", bo.Character), "\x00\xff"} {
			_, err := stranger.history(channel)
			w.Refused(fault.NotInChannel, err)
			w.Pass(time.Second)
			w.Refused(fault.NotInChannel, stranger.try(channel, "hi"))
		}
		w.Refused(fault.BadName, stranger.join("party:1"))
		w.Refused(fault.NameReserved, stranger.join("Guild"))

		bo.Choose(bo.Account)
		ada.say("guild", "gone?")
		ada.say("whisper bo", "later")
		bo.heard("")
		bo.Choose(bo.Character)
		bo.reads("whisper", "whisper ada>bo:psst|whisper ada>bo:later")

		_, err := w.store.Leave(t.Context(), playertest.Call(cy.Player, service.ChannelArgs{Channel: "trade"}))
		testkit.Must(t, err)
		ada.say("trade", "shield")
		cy.heard("")

		ada.w.store = chat.NewStore(w.DB, chat.Config{Now: w.Now, NoParties: true, NoGuilds: true})
		w.Refused(fault.NotInChannel, ada.try("party", "hi"))
		w.Refused(fault.NotInChannel, ada.try("guild", "hi"))
	})
}

func TestABlockedPlayerIsHeardInNoChannelAndCannotTell(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, pest := w.player("ada"), w.player("bo"), w.player("pest")
		w.gather(1, ada, bo, pest)
		pest.say("trade", "before")
		ada.Pushes("")
		ada.Block(pest.Player)
		for _, where := range []string{"party", "guild", "trade", "whisper ada"} {
			pest.say(where, "boo")
		}
		ada.heard("")
		ada.reads("", "")
		const shared = "trade pest>:before|party pest>:boo|guild pest>:boo|trade pest>:boo"
		bo.heard(shared)
		pest.heard(shared + "|whisper pest>ada:boo")
		pest.say("whisper bo", "boo")
		pest.reads("whisper", "whisper pest>ada:boo|whisper pest>bo:boo")
		if export := pest.Export(); strings.Count(export, `"to":"ada"`) != 1 || strings.Count(export, `"to":"bo"`) != 1 {
			t.Errorf("the export is %s", export)
		}
		w.Refused(fault.PlayerBlocked, ada.try("whisper pest", "go away"))

		pest.Choose(pest.Account)
		pest.say("whisper ada", "it is another of me")
		ada.heard("")
		w.Exec(`DELETE FROM blocks`)
		ada.reads("whisper", "")
	})
}

func TestBadLinesAreRefusedAndTheRestAreLimitedInRateAndNumber(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo := w.player("ada"), w.player("bo")
		w.gather(1, ada, bo)
		w.Refused(fault.BadRequest, ada.try("party", " \n"))
		w.Refused(fault.TooLarge, ada.try("party", strings.Repeat("é", 501)))
		w.Refused(fault.BadRequest, ada.try("party bo", "only for you"))
		w.Refused(fault.BadRequest, ada.try("whisper", "hi"))
		w.Refused(fault.BadRequest, ada.try("whisper ada", "hi"))
		w.Refused(fault.CharacterNotFound, ada.try("whisper nobody", "hi"))

		first := bo.say("trade", strings.Repeat("é", 500))
		w.Pass(time.Minute)
		for range 5 {
			testkit.Must(t, ada.try("trade", "burst"))
		}
		w.Refused(fault.RateLimited, ada.try("guild", "one more"))
		testkit.Must(t, bo.try("guild", "another's rate is their own"))
		for i := range 50 {
			ada.say("trade", fmt.Sprint(i))
		}
		if lines, err := bo.history("trade"); err != nil || len(lines) != 50 || lines[0].Text != "0" || lines[49].Text != "49" {
			t.Fatalf("the history is %v, %v", lines, err)
		}
		testkit.Must(t, ada.report(first, "a flood does not hide it"))
		w.Pass(10 * time.Minute)
		for range 10 {
			ada.say("trade", "later")
		}
		if kept := w.Count(`chat_lines WHERE history = 'trade'`); kept != 50 {
			t.Errorf("%d lines are kept", kept)
		}
		w.Pass(7 * 24 * time.Hour)
		bo.reads("", "")
	})
}

func TestChannelsAreLimitedAndAFullOneDropsWhoIsAway(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo := w.player("ada"), w.player("bo")
		for i := range 10 {
			testkit.Must(t, ada.join(fmt.Sprint("c", i)))
		}
		testkit.Must(t, ada.join("c0"))
		w.Refused(fault.ListFull, ada.join("c10"))

		w.Exec(`WITH RECURSIVE n(i) AS (SELECT 1001 UNION ALL SELECT i + 1 FROM n WHERE i < 2999)
			INSERT INTO accounts (id, name, name_key, device_key, created_at, seen_at) SELECT i, 'p' || i, 'p' || i, $1, 0, 0 FROM n`, []byte("key"))
		w.Exec(`INSERT INTO characters (id, account_id, name, name_key, chosen, created_at) SELECT id, id, name, name, TRUE, 0 FROM accounts WHERE id > 1000 ON CONFLICT DO NOTHING`)
		w.Exec(`INSERT INTO channel_members (channel, character_id, joined_at) SELECT 'c0', id, 0 FROM accounts WHERE id > 1000`)
		w.Exec(`INSERT INTO presence_online (account_id, character_id, room_id) SELECT id, id, '' FROM accounts`)
		w.Refused(fault.ChannelFull, bo.join("c0"))
		w.Exec(`DELETE FROM presence_online WHERE account_id = 2000`)
		testkit.Must(t, bo.join("c0"))
		if w.Count(`channel_members WHERE character_id = 2000`) != 0 || w.Count(`channel_members WHERE channel = 'c0'`) != 2000 {
			t.Error("the member who is away did not make room")
		}
		ada.say("c0", "hello all")
		bo.heard("c0 ada>:hello all")
	})
}
