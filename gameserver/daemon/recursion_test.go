package daemon

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}

func TestEndlessRecursionFailsEarlyAndNamesTheFunction(t *testing.T) {
	const marker = "TICKHALL_TEST_RECURSE"
	if os.Getenv(marker) != "" {
		if _, err := New(Config{Authserver: service.InProcess(http.NotFoundHandler(), "")}); err != nil {
			t.Fatal(err)
		}
		t.Fatal(recurse(0))
	}
	process := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	process.Env = append(os.Environ(), marker+"=1")
	output, _ := process.CombinedOutput()
	if text := string(output); !strings.Contains(text, "stack exceeds 33554432-byte limit") || !strings.Contains(text, "daemon.recurse") {
		t.Errorf("the process ended with:\n%.2000s", text)
	}
}
