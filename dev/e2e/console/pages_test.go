package console_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/user"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

const markup = `<img src=x id=planted onerror=alert(1)><b>hi</b>`

func (s *site) wantRefusal(kind fault.Kind, text string, err error) {
	s.t.Helper()
	if !kind.Is(err) || !strings.Contains(err.Error(), text) {
		s.t.Fatalf("got %v, want %s with %q", err, kind.Code, text)
	}
}

func (b tab) seesMarkupAsText(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.sees(selector, markup)
	}
	if b.holds(`document.querySelector("#planted, b")`) {
		b.t.Fatal("a player's text became markup")
	}
}

func TestStaffWatchAndActInChromiumAndMarkupStaysText(t *testing.T) {
	dir := t.TempDir()
	s := open(t, stack.Serve, stack.Options{Database: testkit.Database{Dir: dir}, Link: "mobile"})
	session := s.Register("ada")
	// No new name can hold markup, but an imported one can.
	stack.Exec(t, dir, `UPDATE accounts SET name = $1 WHERE id = $2`, markup, session.Account.ID)
	ada := s.join(session, theKeep)
	ada.say(markup)
	ada.ask("spawn", markup)

	b := s.browse()
	b.logIn("not the password")
	b.sees(".problem", "the name or the password is wrong")
	b.enter()
	b.sees(".servers", "1 player in 1 room")
	b.await(`document.querySelector(".servers .graph path.worst")`)

	b.click("td a", "keep")
	b.seesMarkupAsText("td a", ".map .player text", ".map .other text")
	b.await(`parseInt(document.querySelector("td .badge").textContent) >= 10`) // The latency of a mobile link.
	b.await(`document.querySelector(".graph path.mean") && document.querySelector(".map .gate")`)
	b.await(`(wall => wall.isPointInFill({x: 16, y: 16}) && !wall.isPointInFill({x: 48, y: 48}))(document.querySelector(".wall.sharp"))`)
	ada.ask("stand", gameserver.Vec{X: 100, Y: 250})
	b.sees(".map .player title", "at 100.0, 250.0")

	b.find("AD", markup)
	b.seesMarkupAsText("h1", "pre")
	b.sees("pre", `"gold": 9007199254740993`)

	b.click("nav a", "Servers")
	b.act("announce", markup)
	var notice wire.Notice
	if s.must(ada.ReceiveNote(s.patience(), wire.NoticeNote, &notice)); notice.Message != markup {
		t.Errorf("the player was told %+v", notice)
	}
	b.act("start_maintenance", markup)
	b.seesMarkupAsText(".banner")
	_, err := (&client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}).Ticket(s.patience(), theKeep)
	s.wantRefusal(fault.Maintenance, markup, err)
	b.act("end_maintenance", "")

	b.find("id:"+strconv.FormatInt(session.Account.ID, 10), markup)
	b.act("kick", "cool off")
	s.wantRefusal(fault.Kicked, "cool off", ada.Wait(s.patience()))
	ada = s.join(session, theKeep)
	b.act("ban", markup)
	s.wantRefusal(fault.Banned, markup, ada.Wait(s.patience()))
	b.seesMarkupAsText(".banner", "td")
	b.act("unban", "")
	b.await(`document.querySelector("#ban")`)

	operator, err := user.Current()
	testkit.Must(t, err)
	b.click("nav a", "Audit")
	b.await(`[...document.querySelectorAll("tbody tr")].map(row => row.cells[1].textContent + " " + row.cells[2].textContent).join() == %q`,
		"mira unban,mira ban,mira kick,mira end maintenance,mira start maintenance,mira announce,"+operator.Username+" make staff")
	b.seesMarkupAsText("td a")

	b.click("#logout", "")
	b.sees("h2", "Log in")
}

func TestAPageOfAnotherOriginGetsNothingEvenWithAToken(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<p>another site") }))
	defer other.Close()
	token := s.login()
	b := s.browse()
	b.enter()
	attempt := func() string {
		outcome, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(
			`fetch(%q, {method: "POST", headers: {Authorization: %q}, body: '{"text": "hello"}'}).then(r => r.statusText, () => "blocked")`,
			s.console+"/api/announce", "Bearer "+token), chromedp.EvalAwaitPromise))
		s.must(err)
		return outcome
	}
	if !b.holds(`(() => { try { document.body.innerHTML = "<b>" } catch { return true } })()`) {
		t.Error("the page's policy lets a string become markup")
	}
	own := attempt()
	b.do(chromedp.Navigate(other.URL))
	foreign := attempt()
	if audit := s.want(http.StatusOK, "audit", token, nil); own != "OK" || foreign != "blocked" || strings.Count(audit, "hello") != 1 {
		t.Errorf("the console's page got %q and the other %q, and the audit is %s", own, foreign, audit)
	}

	b.do(chromedp.Navigate(s.console))
	b.sees("header", "mira")
	s.Command("accounts", "ban", "mira")
	b.sees("h2", "Log in")
}
