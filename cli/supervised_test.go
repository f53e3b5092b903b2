package cli

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestASupervisedServerStopsCleanlyWhenItsEditorDies(t *testing.T) {
	server := exec.CommandContext(t.Context(), testkit.Binary(t), "serve", "--supervised", "--listen", "127.0.0.1:0", "--data", t.TempDir())
	input, _ := server.StdinPipe()
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), "listening"); {
		t.Log(lines.Text())
	}
	for _, pipe := range []io.Closer{log, input} {
		_ = pipe.Close()
	}
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v, so it may not have saved", err)
	}
}
