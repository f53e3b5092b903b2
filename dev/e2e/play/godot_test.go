package play_test

import (
	"testing"

	godot "github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
)

func TestRealGodotPlaysOverSocketsThatAreReadInBatches(t *testing.T) {
	t.Parallel()
	godot.Meet(t, stack.ServeProcess(t, stack.Options{GameFlags: []string{"--batch-from", "1"}}).URL, "register")
}
