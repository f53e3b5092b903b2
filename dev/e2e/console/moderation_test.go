package console_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// reported has one player whisper a text to another, who reports it.
func (s *site) reported(from, to service.Session, text, reason string) {
	s.t.Helper()
	var line service.ChatLine
	s.must(s.Call("send_chat", from.AccessToken, service.SendChatArgs{Channel: "whisper", To: to.Account.Name, Text: text, Nonce: text}, &line))
	s.must(s.Call("report_chat", to.AccessToken, service.ReportChatArgs{Line: line.ID, Reason: reason}, nil))
}

func TestStaffReadReportsMuteAndMendAGuildInChromium(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	ada, pest := s.Guest(), s.Guest()
	s.reported(pest, ada, markup, markup)
	s.reported(ada, pest, "go away", "")
	s.must(s.Call("create_guild", pest.AccessToken, service.GuildNameArgs{Name: "Rude Name"}, nil))

	b := s.browse()
	b.enter()
	b.click("nav a", "Reports")
	b.seesMarkupAsText("td bdi", "td .muted")
	b.act("close_report_2", "")
	b.await(`document.querySelectorAll("tbody tr").length == 1`)
	b.act("mute_1", markup)
	b.sees(".empty", "No reports")
	s.wantRefusal(fault.Muted, markup, s.Call("send_chat", pest.AccessToken, service.SendChatArgs{Channel: "guild", Text: "hi", Nonce: "hi"}, nil))

	b.click("nav a", "Guilds")
	b.click("td a", "Rude Name")
	b.click("#rename_guild", "")
	b.fill("name", "Nice Name")
	b.click("dialog [type=submit]", "")
	b.sees("h1", "Nice Name")
	b.click("td a", pest.Account.Name)
	b.seesMarkupAsText(".banner", "td bdi")
	b.act("unmute", "")
	b.await(`document.querySelector("#mute")`)
	b.click("nav a", "Audit")
	b.await(`[...document.querySelectorAll("tbody tr")].map(row => row.cells[2].textContent).join() == "unmute,rename guild,mute,close report,make staff"`)
}
