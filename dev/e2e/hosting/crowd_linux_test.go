//go:build long

package hosting_test

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/testkit"
)

// crowd measures the figure under "What 1 GB holds".
func (s *story) crowd(t *testing.T) {
	const bots, logins, accounts = 300, 1000, 20
	s.add(t, settings, "TICKHALL_NO_RATE_LIMITS=true\n")
	// As an editor on Windows may save it.
	path := filepath.Join(s.game, settings)
	testkit.WriteFile(t, "\ufeff"+strings.ReplaceAll(testkit.ReadFile(t, path), "\n", "\r\n"), path)
	s.follow(t, "Release")
	for i := range accounts {
		register(t, fmt.Sprint("player", i))
	}
	idle := s.peakMiB(t)

	playing := testkit.Start(t, exec.Command(filepath.Join(s.home, "tickhall"), "bots", "--url", "wss://"+domain,
		"--level", "world", "--game-version", "0.2.0", "--count", fmt.Sprint(bots), "--ramp", "15s", "--duration", "45s"))
	testkit.Eventually(t, "every bot to play", func() bool { return s.players(t) == bots })
	var burst sync.WaitGroup
	var admitted atomic.Int64
	for i := range logins {
		burst.Go(func() {
			if err := logIn(t, fmt.Sprint("player", i%accounts)); err == nil {
				admitted.Add(1)
			} else if fault.From(err).RetryAfter == 0 {
				t.Errorf("a login failed with no time to retry: %v", err)
			}
		})
	}
	s.server.shell(t, "tickhall-host backup")
	burst.Wait()
	if players := s.players(t); players != bots {
		t.Errorf("%d of %d bots played through the burst", players, bots)
	}
	if playing.Wait() != 0 {
		t.Error("a bot failed")
	}
	peak := s.peakMiB(t)
	t.Logf("the server's peak is %d MiB, from %d MiB; %d of %d logins succeeded", peak, idle, admitted.Load(), logins)
	wantText(t, s.server.shell(t, "systemctl show -p NRestarts tickhall"), "NRestarts=0")
	if peak > 512 {
		t.Errorf("the server took %d MiB, over half of the machine", peak)
	}
}

func (s *story) peakMiB(t *testing.T) int {
	t.Helper()
	kib, err := strconv.Atoi(s.server.shell(t, `awk '/^VmHWM/ {print $2}' /proc/$(systemctl show --value -p MainPID tickhall)/status`))
	testkit.Must(t, err)
	return kib / 1024
}

func (s *story) players(t *testing.T) (count int) {
	t.Helper()
	response, err := http.Get("http://127.0.0.1:1912/metrics")
	testkit.Must(t, err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	testkit.Must(t, err)
	_, line, _ := strings.Cut(string(metrics), "\ntickhall_players ")
	_, err = fmt.Sscan(line, &count)
	testkit.Must(t, err)
	return count
}
