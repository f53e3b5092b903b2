//go:build long

package hosting_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A later Tickhall's migration, as the second release brings it.
const migration = "-- +goose Up\nCREATE TABLE medals (name TEXT PRIMARY KEY);\n\n-- +goose Down\nDROP TABLE medals;\n"

// story is the state that each step leaves for the next.
type story struct {
	*reader
	first, second build
	ada           standing
}

// beginStory rents a server and runs the test again in its network. Only that second run gets a story.
func beginStory(t *testing.T, furnish func(*testing.T) (home string)) *story {
	t.Helper()
	rented := server(os.Getenv(serverVariable))
	if rented == "" {
		home := furnish(t)
		rented = rentServer(t)
		rented.downloadGodot(t, home)
		rented.rerunInItsNetwork(t, home)
		return nil
	}
	rented.giveDomain(t)
	rented.giveLogin(t)
	return &story{reader: newReader(t, rented, os.Getenv(homeVariable))}
}

func step(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	if !t.Run(name, test) {
		t.FailNow()
	}
}

func TestTheGuide(t *testing.T) {
	s := beginStory(t, furnishHome)
	if s == nil {
		return
	}
	step(t, "the first release", s.release)
	step(t, "an exported game plays over wss", s.play)
	step(t, "systemd restarts it and backs it up", s.leaveItAlone)
	step(t, "a backup taken in play is restored", s.restore)
	step(t, "a lost server is replaced", s.loseTheServer)
	step(t, "a faulty release changes nothing", s.releaseFaults)
	step(t, "the second release", s.releaseAgain)
	step(t, "it is rolled back", s.rollBack)
	step(t, "a crowd fits into its memory", s.crowd)
	step(t, "a game with no levels gets its certificate at the second try", s.startAnotherGame)
	for _, block := range s.page.Blocks {
		if !s.used[block.Line] {
			t.Errorf("%s was not used", block.Place)
		}
	}
}

func (s *story) release(t *testing.T) {
	s.isRefused(t, "Release", "holds no program")
	s.follow(t, "The program")
	s.isRefused(t, "Release", "TICKHALL_ACME_DOMAINS")
	s.edit(t, settings, "play.example.com", domain)
	s.follow(t, "Pack the game")
	s.follow(t, "Godot")
	wantText(t, s.follow(t, "Release"), s.block(t, "Release", "text"))

	readme := strings.ReplaceAll(testkit.ReadFile(t, s.game, "README.md"), "play.example.com", domain)
	wantText(t, readme, s.block(t, "With rules in Go", "sh"), s.block(t, "Release", "sh"), s.block(t, "Export the game", "text"))
}

func (s *story) play(t *testing.T) {
	s.add(t, "project.godot", s.block(t, "Export the game", "text"))
	s.first = s.export(t, "first")
	ada, spawned := s.start(t, s.first, "register")
	if s.ada = walkAndLeave(ada); s.ada.X < spawned.X+50 {
		t.Fatalf("ada walked from %v to %v", spawned.X, s.ada.X)
	}
	wantText(t, s.follow(t, "Look at the server"), "active (running)", "msg=listening", "ada")
}

func (s *story) leaveItAlone(t *testing.T) {
	wantText(t, s.server.shell(t, "systemctl show -p UnitFileState tickhall"), "=enabled")
	s.server.shell(t, "systemctl kill --signal KILL tickhall")
	testkit.Eventually(t, "the server to be back", func() bool { return logIn(t, "ada") == nil })

	// To the timer, this is a night that it missed.
	s.server.shell(t, `systemctl stop tickhall-backup.timer
		touch -d '2 days ago' /var/lib/systemd/timers/stamp-tickhall-backup.timer
		mkdir /var/lib/tickhall/replaced-stale; touch -d '15 days ago' /var/lib/tickhall/replaced-stale
		cd /var/backups/tickhall; touch -d '15 days ago' 2000-stale.db; touch -d '13 days ago' 2000-recent.db
		systemctl start tickhall-backup.timer`)
	testkit.Eventually(t, "the nightly backup", func() bool {
		return strings.Contains(s.server.shell(t, "journalctl -u tickhall-backup"), "Finished")
	})
	kept := s.server.shell(t, "ls /var/backups/tickhall /var/lib/tickhall")
	if wantText(t, kept, "latest.db", "recent"); strings.Contains(kept, "stale") {
		t.Errorf("a stale backup is kept:\n%s", kept)
	}
}

func (s *story) restore(t *testing.T) {
	ada, joined := s.start(t, s.first, "login")
	wantStanding(t, joined, s.ada)
	s.follow(t, "Backups")
	walkAndLeave(ada)
	if joins := len(testkit.Events[standing](ada, "standing")) - 1; joins != 1 {
		t.Errorf("with a backup going on, ada joined %d times", joins)
	}
	register(t, "latecomer")

	latest := filepath.Join(s.home, "backups", "latest.db")
	whole := testkit.ReadFile(t, latest)
	for _, damaged := range []string{"", "no database", whole[:len(whole)/2]} {
		testkit.WriteFile(t, damaged, latest)
		s.isRefused(t, "Restore", "nothing was changed")
	}
	testkit.Must(t, logIn(t, "latecomer"))

	s.follow(t, "Backups") // Fetching again must mend the file, not nest a folder.
	if testkit.ReadFile(t, latest) == whole[:len(whole)/2] {
		t.Fatal("a second fetch did not renew latest.db")
	}
	testkit.WriteFile(t, whole, latest)
	s.follow(t, "Restore")
	if err := logIn(t, "latecomer"); !fault.WrongLogin.Is(err) {
		t.Errorf("an account newer than the backup gave %v", err)
	}
	s.wantAda(t, s.first)
}

func (s *story) loseTheServer(t *testing.T) {
	s.server.wipe(t)
	s.follow(t, "If the server is lost")
	s.wantAda(t, s.first)
}

func (s *story) releaseFaults(t *testing.T) {
	for _, fault := range []struct{ file, old, replacement, reason string }{
		{"levels/world.level.json", `"walls"`, `walls`, "a level was refused"},
		{"server/hosting/tickhall", "\x7fELF", "MZ\x00\x00", "no program for Linux"},
		{settings, "127.0.0.1:1912", "127.0.0.1:1912  # private", "the # on line 11"},
		{settings, "127.0.0.1:1912", "1912", "The one before it is back"},
		{settings, "TICKHALL_ADMIN_LISTEN=127.0.0.1:1912", "TICKHALL_DATABASE_URL=postgres://127.0.0.1/game", "SQLite only"},
	} {
		undo := s.edit(t, fault.file, fault.old, fault.replacement)
		s.isRefused(t, "Release", fault.reason)
		undo()
		testkit.Must(t, logIn(t, "ada"))
	}
	s.isRefused(t, "Roll back", "no release to go back to")
	s.fails(t, s.releaseWithNoLevels(t), "levels was not uploaded")
	s.fails(t, fmt.Sprintf("scp -r server root@%[1]s: && ssh root@%[1]s bash server/hosting/tickhall-host release", domain), "home folder")

	// Its output has no reader, as when ssh is cut off.
	s.server.shell(t, "tickhall-host restore /var/backups/tickhall/latest.db 2>&1 | true")
	s.wantAda(t, s.first)
}

func (s *story) releaseWithNoLevels(t *testing.T) string {
	t.Helper()
	return strings.Replace(s.block(t, "Release", "sh"), " levels ", " ", 1)
}

func (s *story) startAnotherGame(t *testing.T) {
	s.server.wipe(t)
	undo := s.edit(t, settings, "TICKHALL_ADMIN_LISTEN=", "TICKHALL_ACME_DIRECTORY=https://")
	s.fails(t, s.releaseWithNoLevels(t), "check that the name leads to this server")
	undo()
	s.enter(t, s.releaseWithNoLevels(t))
	register(t, "ada")
}

func (s *story) releaseAgain(t *testing.T) {
	old, _ := s.start(t, s.first, "login", "update the game")
	s.edit(t, "world.tscn", "speed = 260.0", "speed = 300.0")
	run(t, s.game, "../tickhall", "levels", "export", "--godot", testkit.GodotPath(t), "--out", "levels", "res://world.tscn")
	s.edit(t, "project.godot", `config/version="0.1.0"`, `config/version="0.2.0"`)
	s.second = s.export(t, "second")
	s.edit(t, settings, "VERSION=0.1.0", "VERSION=0.2.0")
	testkit.WriteFile(t, migration, filepath.Join(s.home, "source", "migrations", "09999_medals.sql"))
	s.follow(t, "Upgrading Tickhall")
	s.follow(t, "With rules in Go")
	s.follow(t, "Pack the game")
	wantText(t, s.follow(t, "Release"), "before-release.db")
	wantText(t, s.server.shell(t, "tickhall migrate status | grep medals"), "applied")

	var notice struct{ Text string }
	old.Send("read")
	old.Await("notice", &notice)
	wantText(t, notice.Text+"\n", s.block(t, "A second release", "text"))

	ada, joined := s.start(t, s.second, "login")
	s.ada.Speed, s.ada.Visits = 300, 1
	wantStanding(t, joined, s.ada)
	s.ada = walkAndLeave(ada)
}

func (s *story) rollBack(t *testing.T) {
	register(t, "newcomer")
	s.follow(t, "Backups")
	earned := t.TempDir()
	run(t, s.home, "cp", "backups/latest.db", earned+"/tickhall.db")
	stack.Exec(t, earned, "INSERT INTO medals VALUES ('gold')")
	run(t, s.home, "cp", earned+"/tickhall.db", "backups/latest.db")
	s.follow(t, "Restore")
	s.isRefused(t, "Roll back", "--lose-data", "nothing was changed")
	s.ada.Visits++
	s.wantAda(t, s.second)

	s.enter(t, strings.TrimSpace(s.block(t, "Roll back", "sh"))+" --lose-data\n")
	s.ada.Speed, s.ada.Visits = 260, 0
	s.wantAda(t, s.first)
	testkit.Must(t, logIn(t, "newcomer"))

	// With its new table still empty, the release goes back at the first asking.
	s.follow(t, "Release")
	wantText(t, s.follow(t, "Roll back"), "Undid 09999_medals.sql")
	s.wantAda(t, s.first)
}

func (s *story) wantAda(t *testing.T, game build) {
	t.Helper()
	s.wantAdaBy(t, game, "login")
}

func (s *story) wantAdaBy(t *testing.T, game build, method string) {
	t.Helper()
	ada, joined := s.start(t, game, method)
	wantStanding(t, joined, s.ada)
	ada.Send("leave")
	ada.Wait()
}

func register(t *testing.T, name string) {
	t.Helper()
	_, err := gateway().Register(t.Context(), name, password)
	testkit.Must(t, err)
}

func logIn(t *testing.T, name string) error {
	_, err := gateway().Login(t.Context(), name, password)
	return err
}

// gateway keeps no connection, so a restart of the server leaves no stale one.
func gateway() *client.Gateway {
	return &client.Gateway{URL: "wss://" + domain, HTTP: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}
}
