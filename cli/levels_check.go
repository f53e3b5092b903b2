package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// levelCost is what serving a level takes.
type levelCost struct {
	// Budget is the share of the limit on walls, from 0 to 1.
	Budget        float64 `json:"budget"`
	MemoryBytes   int     `json:"memory_bytes"`
	DownloadBytes int     `json:"download_bytes"`
}

// examine adds to a summary what an export cannot know or need not wait for.
func (c *levelsCheckCommand) examine(file string, loaded *level.Level) (levelSummary, error) {
	summary := summarizeLevel(file, loaded)
	for _, finding := range loaded.CheckPortals(c.neighbours(file)) {
		summary.Findings, summary.OK = append(summary.Findings, finding), summary.OK && !finding.Fault
	}
	geometry := step.Build(step.LayoutOf(loaded))
	packed, err := geometry.Pack()
	summary.Cost = &levelCost{float64(loaded.Cost()) / level.MaxCost, geometry.Size() + len(packed), len(packed)}
	return summary, err
}

// neighbours finds the levels that a server would have beside a file, and the others that are being checked.
func (c *levelsCheckCommand) neighbours(file string) func(string) (*level.Level, bool) {
	paths, known := map[string]string{}, map[string]*level.Level{}
	for _, other := range c.Files {
		paths[level.NameOf(other)] = other
	}
	entries, _ := os.ReadDir(filepath.Dir(file)) // The file was just read from it.
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), level.Suffix) {
			paths[level.NameOf(entry.Name())] = filepath.Join(filepath.Dir(file), entry.Name())
		}
	}
	return func(name string) (*level.Level, bool) {
		if paths[name] == "" {
			return nil, slices.ContainsFunc(level.Builtin(), func(builtin *level.Level) bool { return builtin.Name == name })
		}
		if _, tried := known[name]; !tried {
			known[name], _ = level.Load(paths[name], c.Size.MaxLevelFile) // Its own check says what is wrong with it.
		}
		return known[name], true
	}
}
