package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

// withNodes returns a level that has a node of one class at each path.
func withNodes(t *testing.T, class string, paths ...string) *level.Level {
	t.Helper()
	var nodes []string
	for _, path := range paths {
		nodes = append(nodes, fmt.Sprintf(`{"id": %q, "classes": [%q], "position": [0, 0]}`, path, class))
	}
	return parse(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported", "nodes": [`+strings.Join(nodes, ",")+`]}`)
}

func TestMarkersUnderANodeLikeSpawnPointsAreSpawnPoints(t *testing.T) {
	for markers, want := range map[string]string{
		"SpawnPoints/A SpawnPoints/Marker2D Camera":   "SpawnPoints/A SpawnPoints/Marker2D",
		"Map/spawns/Red/1 Map/spawns/Blue/1":          "Map/spawns/Blue/1 Map/spawns/Red/1",
		"spawn_locations/North":                       "spawn_locations/North",
		"PlayerSpawns/A SpawnPoints/B":                "PlayerSpawns/A",
		"SpawnPoints/Player1 SpawnPoints/Bat":         "SpawnPoints/Player1",
		"PlayerSpawn SpawnPoints/A":                   "PlayerSpawn",
		"EnemySpawns/A Spawner/A Mobs/SpawnPoints/A":  "",
		"SpawnPoints/Enemy1 SpawnPoints/Gate Start/A": "SpawnPoints/Gate",
	} {
		var got []string
		for _, spawn := range withNodes(t, "Marker2D", strings.Fields(markers)...).Spawns {
			got = append(got, spawn.Path)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("of %s the spawn points are %v, want %s", markers, got, want)
		}
	}
}

func TestLikeFindingsAreCondensedIntoOne(t *testing.T) {
	var areas []string
	for i := range 70 {
		areas = append(areas, fmt.Sprintf("Coin%02d", i))
	}
	other := level.Finding{Path: "Start", Message: "another", Fault: true}
	got := level.Condense(append(withNodes(t, "Area2D", areas...).Check(), other))
	if len(got) != 2 || got[0].Path != "Coin00, Coin01, Coin02 and 67 more" || got[1] != other {
		t.Errorf("got %v", got)
	}
}
