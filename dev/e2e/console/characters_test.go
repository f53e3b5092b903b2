package console_test

import (
	"flag"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

var charactersPicture = flag.String("characters-picture", "", "the file for a screenshot of mending a save")

func TestStaffFindACharacterAndMendItsSaveOnceItHasLeft(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	session := s.Register("ada")
	var list service.CharacterList
	s.must(s.Call("create_character", session.AccessToken, service.CreateCharacterArgs{Name: "Merlin"}, &list))
	id := list.Characters[1].ID
	merlin := s.join(session, service.JoinRequest{Level: "keep", Character: id})
	merlin.say("hello")
	s.want(http.StatusUnauthorized, "mend_save", session.AccessToken, map[string]any{"character": id, "reset": true})

	b := s.browse()
	b.enter()
	b.find("merl", "ada")
	b.sees("h2", "Merlin chosen")
	b.click("button", "Mend")
	b.fill("path", "bag.potion")
	b.fill("to", "-4")
	b.click("dialog [type=submit]", "")
	b.sees("dialog .problem", "Merlin is in a room")
	if *charactersPicture != "" {
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		s.must(err)
		s.must(os.WriteFile(*charactersPicture, png, 0o600))
	}
	s.must(s.Call("choose_character", session.AccessToken, service.CharacterArgs{Character: session.Account.ID}, nil))
	s.wantRefusal(fault.CharacterChanged, "now plays as ada", merlin.Wait(s.patience()))
	s.join(session, theKeep)
	b.click("dialog [type=submit]:enabled", "")
	b.sees("pre", `"potion": -4`)
	b.sees("td", `Merlin: "bag.potion" is -4, was 3`)
	b.click("button", "Rename")
	b.fill("name", "Emrys")
	b.click("dialog [type=submit]", "")
	b.sees("td", `Emrys: was "Merlin"`)

	s.Command("characters", "mend", "emrys", "last_line", "--to", `"mended"`)
	s.Command("characters", "rename", "emrys", "Myrddin")
	back := s.join(session, service.JoinRequest{Character: id})
	back.Close()
	for command, want := range map[string]string{
		"characters show myrddin": `"last_line": "mended"`, "characters list myrddin": "Myrddin  keep", "characters show ada --json": `"account":2`,
	} {
		if got := s.Command(strings.Fields(command)...); !strings.Contains(got, want) {
			t.Errorf("%s printed %s, want %s", command, got, want)
		}
	}
	if audit := s.want(http.StatusOK, "audit", s.login(), nil); strings.Count(audit, "mend save") != 2 || strings.Count(audit, "rename character") != 2 {
		t.Errorf("the audit is %s", audit)
	}
}
