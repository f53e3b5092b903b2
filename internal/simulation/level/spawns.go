package level

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// spawnName passes over names such as EnemySpawn and Spawner.
	spawnName  = regexp.MustCompile(`^(player)?spawn(point)?[0-9s]*$`)
	folderName = regexp.MustCompile(`^(player)?(spawn|(spawn|start)(point|position|location|marker))[0-9s]*$`)
	notPlayers = regexp.MustCompile(`enem|mob|monster|boss|npc|item|loot|pickup|coin|spawner`)
	separators = strings.NewReplacer("_", "", " ", "", "-", "")
)

func plain(name string) string { return separators.Replace(strings.ToLower(name)) }

func isCalled(pattern *regexp.Regexp, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return pattern.MatchString(plain(name)) })
}

// guessSpawns finds the spawn points of a scene that has no TickhallSpawn, by the surest sign that any marker shows.
func (l *Level) guessSpawns() []*Node {
	for _, isSpawn := range []func(*Node) bool{
		func(marker *Node) bool {
			return isCalled(spawnName, marker.Name) || isCalled(spawnName, marker.Groups...)
		},
		func(marker *Node) bool {
			return isInSpawnFolder(marker) && strings.Contains(plain(marker.Path), "player")
		},
		func(marker *Node) bool { return isInSpawnFolder(marker) && !isCalled(notPlayers, marker.Path) },
	} {
		if found := slices.DeleteFunc(slices.Clone(l.Markers), func(marker *Node) bool { return !isSpawn(marker) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func isInSpawnFolder(marker *Node) bool {
	return isCalled(folderName, strings.Split(path.Dir(marker.Path), "/")...)
}
