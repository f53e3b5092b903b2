package chat_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/moderation"
	"github.com/tickhall/tickhall/internal/testkit"
)

func (w world) openReports(want string) []moderation.Report {
	w.T.Helper()
	reports, err := moderation.Reports(w.T.Context(), w.DB, moderation.Filter{Limit: 100})
	testkit.Must(w.T, err)
	var got []string
	for _, r := range reports {
		got = append(got, fmt.Sprintf("%s in %s: %s (%s: %s)", r.SenderName, r.Channel, r.Text, r.ReporterName, r.Reason))
	}
	if all := strings.Join(got, "|"); all != want {
		w.T.Fatalf("the open reports are %q, want %q", all, want)
	}
	return reports
}

func TestStaffReadReportsAndAMuteHoldsForEveryCharacterUntilItEnds(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, pest := w.player("ada"), w.player("bo"), w.player("pest")
		w.gather(1, ada, bo, pest)
		spam, insult := pest.say("guild", "buy gold"), pest.say("whisper ada", "fool")
		for _, p := range []player{ada, ada, bo} {
			testkit.Must(t, p.report(spam, "spam\x00"))
		}
		testkit.Must(t, ada.report(insult, ""))
		w.Refused(fault.BadRequest, pest.report(spam, ""))
		w.Refused(fault.LineNotFound, bo.report(service.ChatLine{ID: "1"}, ""))
		testkit.Must(t, pest.DeleteCharacter())
		reports := w.openReports("pest in whisper: fool (ada: )|pest in guild: buy gold (bo: spam)|pest in guild: buy gold (ada: spam)")
		_, err := w.staff.CloseReport(t.Context(), reports[1].ID)
		testkit.Must(t, err)
		w.openReports("pest in whisper: fool (ada: )")

		who := fmt.Sprint("id:", pest.Account)
		for _, bad := range []moderation.Mute{{Reason: "\x00"}, {Reason: strings.Repeat("x", 501)}, {Until: time.Now().Add(-time.Hour)}} {
			_, err = w.staff.Mute(t.Context(), who, bad)
			w.Refused(fault.BadRequest, err)
		}
		until := time.Now().Add(time.Hour)
		_, err = w.staff.Mute(t.Context(), who, moderation.Mute{Reason: "100% rude", Until: until})
		testkit.Must(t, err)
		w.openReports("")
		err = pest.try("whisper ada", "hi")
		w.Refused(fault.Muted, err)
		inRoom, readErr := groups.Reader{}.Read(t.Context(), w.DB, pest.Account)
		if readErr != nil || inRoom.MutedUntil != until.UnixMicro() || inRoom.MuteMessage != fault.From(err).Message || !strings.HasSuffix(inRoom.MuteMessage, "UTC: 100% rude") {
			t.Errorf("a room learns %+v, %v, and the player %v", inRoom, readErr, err)
		}
		w.Pass(until.Sub(w.Now()))
		pest.say("whisper ada", "sorry")

		_, err = w.staff.Mute(t.Context(), who, moderation.Mute{})
		testkit.Must(t, err)
		w.Refused(fault.Muted, pest.try("whisper ada", "hi"))
		_, err = w.staff.Unmute(t.Context(), who)
		testkit.Must(t, err)
		pest.say("whisper ada", "sorry")
		actions, err := database.All(t.Context(), w.DB, database.Column[string], `SELECT action FROM audit WHERE target_id = $1 ORDER BY id`, pest.Account)
		if got := strings.Join(actions, ", "); err != nil || got != "close report, mute, mute, unmute" {
			t.Errorf("the audit has %q, %v", got, err)
		}
	})
}

func TestARoomsReportsAreFiledOnceAndWithinTheLimit(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, pest := w.player("ada"), w.player("pest")
		reports := []service.RoomReport{{Reporter: ada.Account, Sender: 999, Text: "of a deleted account"}}
		for i := range 50 {
			reports = append(reports, service.RoomReport{Reporter: ada.Account, Sender: pest.Account, Text: fmt.Sprint(i / 2)})
		}
		testkit.Must(t, w.DB.Tx(t.Context(), func(tx *database.Tx) error { return moderation.FoldRoomReports(t.Context(), tx, reports) }))
		if all, distinct := w.Count("reports"), w.Count("(SELECT DISTINCT text FROM reports) texts"); all != 20 || distinct != 20 {
			t.Errorf("%d reports of %d lines were filed", all, distinct)
		}
		w.Refused(fault.ListFull, ada.report(pest.say("whisper ada", "one more"), ""))
	})
}

func TestAnExportHoldsAPlayersChatAndADeletionLeavesNone(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo := w.player("ada"), w.player("bo")
		w.gather(1, ada, bo)
		testkit.Must(t, bo.report(ada.say("guild", "ada's own"), "bo's reason"))
		testkit.Must(t, ada.report(bo.say("whisper ada", "bo's whisper"), "ada's reason"))
		bo.say("trade", "bo's own")
		_, err := w.staff.Mute(t.Context(), fmt.Sprint("id:", ada.Account), moderation.Mute{Reason: "staff's reason"})
		testkit.Must(t, err)
		export := ada.Export()
		for part, want := range map[string]bool{
			"ada's own": true, "bo's whisper": true, "ada's reason": true, "staff's reason": true, `"channels":["trade"]`: true, "bo's own": false, "bo's reason": false,
		} {
			if strings.Contains(export, part) != want {
				t.Errorf("whether the export has %q is not %v: %s", part, want, export)
			}
		}
		testkit.Must(t, ada.DeleteAccount())
		bo.reads("", "trade bo>:bo's own")
		if left := w.Count("reports") + w.Count("mutes") + w.Count(`pushes WHERE body LIKE '%ada''s own%'`); left != 0 || w.Count("chat_lines") != 1 || w.Count("channel_members") != 1 {
			t.Error("rows of the account are left")
		}
	})
}
