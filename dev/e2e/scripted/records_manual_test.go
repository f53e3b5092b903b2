package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// copyPostOffice gives the level post_office its scripts, as a reader of the manual would.
func copyPostOffice(tb testing.TB, game string) {
	tb.Helper()
	page := manual.Read(tb, "docs/guide/records.md")
	for file, heading := range map[string]string{"bank.gd": "A guild bank", "mail.gd": "Mail"} {
		testkit.WriteFile(tb, page.Under(tb, heading, "gdscript")[0].Code, game, "manual", file)
	}
}

func TestTheManualsBankAndMail(t *testing.T) {
	t.Parallel()
	type bank struct{ Gold int }
	type letter struct {
		From, Returned, Text string
		Gold                 int
	}
	w := serve(t, stack.Options{})
	ada, bo := w.guest(), w.join("post_office")
	ada.onGuild("create_guild", service.GuildNameArgs{Name: "Owls"})
	testkit.Must(t, ada.enter(levelNamed("post_office")))
	bo.wantRefusal("deposit", 1, "no_guild")
	ada.wantReply("deposit", 60, bank{60})
	bo.wantRefusal("withdraw", 1, "no_gold")
	ada.wantRefusal("withdraw", 61, "no_gold")
	ada.wantReply("withdraw", 10, bank{50})
	ada.wantReply("balance", nil, bank{50})

	ada.wantReply("send_letter", []any{"nobody", "Hello?", 5}, nil)
	note[int](ada, "new_mail")
	ada.wantReply("open_letter", 0, letter{ada.name(), "character_not_found", "Hello?", 5})
	ada.wantRefusal("open_letter", 0, "no_letter")

	boName := bo.name()
	testkit.Must(t, bo.Leave(bo.patience()))
	const mailboxSize = 50
	for range mailboxSize {
		ada.wantReply("send_letter", []any{boName, "", 1}, nil)
	}
	ada.wantRefusal("send_letter", []any{boName, "", 1}, "no_gold")
	ada.wantReply("send_letter", []any{boName, "One too many", 0}, nil)
	testkit.Must(t, bo.enter(levelNamed("post_office")))
	for mails := 0; mails < mailboxSize; {
		mails = note[int](bo, "new_mail")
	}
	bo.wantReply("open_letter", 0, letter{From: ada.name(), Gold: 1})
	note[int](bo, "new_mail")
	bo.wantReply("open_letter", mailboxSize-1, letter{From: ada.name(), Text: "One too many"})
	bo.wantRefusal("send_letter", []any{ada.name(), "", 102}, "no_gold")
	bo.wantReply("send_letter", []any{ada.name(), "", 101}, nil)
}
