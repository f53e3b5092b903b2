package scripted_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
)

func TestASceneMayTakeLongerToOpenThanATickMay(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{GameFlags: []string{"--stuck-timeout=3s"}})
	w.join("slow")
	if w.logged("stopped ticking") > 0 {
		t.Error("the room was taken for stuck while it opened")
	}
}
