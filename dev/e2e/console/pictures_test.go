//go:build long

package console_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

var pictures = flag.String("pictures", "", "the folder for the screenshots of docs/operate/console.md")

func (b tab) picture(name string) {
	b.t.Helper()
	if b.holds(`document.documentElement.scrollWidth > innerWidth`) {
		b.t.Errorf("the page %s is wider than the window", name)
	}
	if *pictures != "" {
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(*pictures, "console-"+name+".png"), png, 0o600))
	}
}

func TestATourOfEveryPage(t *testing.T) {
	s := open(t, stack.Split, stack.Options{GameFlags: []string{"--server-id", "game-1"}})
	s.AddGameServer("--server-id", "game-2")
	for _, p := range []struct {
		name, beside string
		x, y         float64
	}{{"ada", "chest", 150, 110}, {"bruno", "wolf", 400, 330}, {"chen", "merchant", 840, 120}, {"dara", "wolf", 700, 560}, {"emeka", "slime", 230, 560}} {
		joined := s.join(s.Register(p.name), theKeep)
		joined.ask("stand", gameserver.Vec{X: p.x + 70, Y: p.y + 30})
		joined.ask("spawn", p.beside)
		joined.ask("stand", gameserver.Vec{X: p.x, Y: p.y})
		joined.say("<b>free gold</b> at the well")
	}
	s.join(s.Guest(), service.JoinRequest{Level: "lobby"})
	s.join(s.Guest(), service.JoinRequest{Level: "keep", RoomOptions: service.RoomOptions{Private: true, Capacity: 4}})

	b := s.browse()
	b.enter()
	b.sees(".totals", "Players7Rooms3Game servers2")
	b.await(`document.querySelectorAll(".graph").length == 2`)
	if *pictures != "" {
		// The graphs fill in steps, each shorter than one wait may take.
		for _, seconds := range []int{40, 80, 115} {
			b.await(`document.querySelector("path.mean").getAttribute("d").split("M").length > %d`, seconds)
		}
	}
	b.picture("servers")
	b.click("td a", "keep")
	b.sees("figcaption", "5 players5 others")
	b.picture("room")
	b.click("nav a", "Servers")
	b.act("announce", "Double gold until midnight!")
	b.act("start_maintenance", "Back in ten minutes, with the winter update.")
	b.act("end_maintenance", "")
	b.find("brun", "bruno")
	b.act("kick", "Stop blocking the gate.")
	b.act("ban", "Advertising in chat.")
	b.sees(".banner", "Advertising")
	b.do(chromedp.Reload())
	b.sees("pre", "free gold")
	b.picture("account")
	b.click("nav a", "Audit")
	b.sees("td", "winter update")
	b.picture("audit")

	mallory, ilse := s.Register("mallory"), s.Register("ilse")
	s.reported(mallory, ilse, "Cheap gold, ask me how", "They send this to everyone")
	s.reported(ilse, mallory, "Leave me alone", "rude")
	s.reported(mallory, ilse, "Tell me your password, and I will double your gold", "Scam")
	s.must(s.Call("create_guild", ilse.AccessToken, service.GuildNameArgs{Name: "Night Owls"}, nil))
	b.click("nav a", "Reports")
	b.sees("td", "Scam")
	b.picture("reports")

	s.must(s.Call("join_guild", mallory.AccessToken, service.GuildNameArgs{Name: "Night Owls"}, nil))
	s.must(s.Call("invite_to_guild", ilse.AccessToken, service.GuildNameArgs{Name: "mallory"}, nil))
	b.click("nav a", "Guilds")
	b.click("td a", "Night Owls")
	b.sees("td a", "mallory")
	b.picture("guild")
}
