package faults_test

import (
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func secondServe(t *testing.T) outcome {
	data := t.TempDir()
	w := newWorld(t, stack.ServeProcess, stack.Options{Database: testkit.Database{Dir: data}})
	c := w.play(w.guests(), w.URL)
	c.digUnbanked()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	printed, err := exec.CommandContext(ctx, mineBinary(t), "serve", "--listen", "127.0.0.1:0", "--data", data).CombinedOutput()
	if holder := fmt.Sprintf("in use by tickhall serve on %s (process %d of", w.Game.Address, w.Game.Process.Pid()); err == nil || !strings.Contains(string(printed), holder) {
		t.Errorf("the second gave %v, and did not say %q:\n%s", err, holder, printed)
	}
	return c.finish()
}

// fullDisk limits the size of the server's files, which fails their writes and needs no mount.
func fullDisk(t *testing.T) outcome {
	w := newWorld(t, stack.ServeProcess, stack.Options{Database: testkit.Database{Dir: t.TempDir()}})
	pid := w.Game.Process.Pid()
	var usual unix.Rlimit
	testkit.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	limitFiles := func(size uint64, status int, saying string) {
		testkit.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: usual.Max}, nil))
		testkit.Eventually(t, "/readyz to say "+saying, func() bool {
			got, body := w.Get(w.HTTP + "/readyz")
			return got == status && strings.Contains(body, saying)
		})
	}
	return w.outage(
		func() { limitFiles(0, http.StatusServiceUnavailable, "disk is full") },
		func() { limitFiles(usual.Cur, http.StatusOK, "ok") })
}
