package games_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/internal/testkit"
)

// make test-compose, test-exports and test-dist run the same plays in other places.
func TestEachGamePlaysUnderServe(t *testing.T) {
	games.Each(t, testkit.Binary(t), func(t *testing.T, project *games.Project) {
		project.Serve(t)
		project.Play(t)
	})
}
