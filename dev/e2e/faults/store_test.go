package faults_test

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// restoreUnderPlay has the bots give gold, after the backup, to a player who then leaves.
// A room that wrote on would store the givers' side alone.
func restoreUnderPlay(t *testing.T) outcome {
	url, dump := testkit.Postgres(t), filepath.Join(t.TempDir(), "tickhall.dump")
	run := func(program string, args ...string) {
		if printed, err := exec.Command(testkit.PostgresProgram(t, program), args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, printed)
		}
	}
	w := newWorld(t, stack.Split, stack.Options{Database: testkit.Database{URL: url}})
	c, taker := w.play(w.guests(), w.URL), w.Guest()
	c.insistent.Store(true)
	player := w.enter(taker)
	c.careless.Store(true)
	run("pg_dump", "--format=custom", "--file", dump, url)
	backedUp := w.wallets()[taker.Account.ID].Gold
	testkit.Eventually(t, "a gift to be stored", func() bool {
		testkit.Must(t, player.Request(t.Context(), "bank", nil, nil))
		c.awaitPlay()
		return w.wallets()[taker.Account.ID].Gold > backedUp
	})
	testkit.Must(t, player.Leave(t.Context()))
	testkit.Eventually(t, "the taker's last save", func() bool { return w.count("leases WHERE holder IS NOT NULL") == botsPerRow })

	w.Auth.Stop()
	run("pg_restore", "--clean", "--single-transaction", "--no-owner", "--dbname", url, dump)
	w.mu.Lock()
	clear(w.confirmed)
	w.mu.Unlock()
	w.Auth.Start()
	c.careless.Store(false)
	c.await("join again", func(r record) bool { return r.stays == 2 })
	w.awaitLog(w.Game, "the database went back")
	// The backup has the taker in play, which must not lock them out.
	testkit.Must(t, w.enter(taker).Leave(t.Context()))
	return c.finish()
}

func wrongKey(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	c := w.play(w.guests(), w.URL)
	w.Auth.Stop()
	mistaken := w.AddAuthserver("--listen", w.Auth.Address, "--gameserver-key", strings.Repeat("k", 32))
	testkit.Eventually(t, "the game server to say why it is not ready", func() bool {
		status, page := w.Get("http://" + w.Game.Address + "/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(page, "wrong_key")
	})
	mistaken.Stop()
	w.Auth.Start()
	c.awaitBanking()
	testkit.Eventually(t, "the game server to be ready", func() bool {
		status, _ := w.Get("http://" + w.Game.Address + "/readyz")
		return status == http.StatusOK
	})
	return c.finish()
}
