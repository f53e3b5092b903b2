package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tickhall/tickhall/cli/internal/export"
	"github.com/tickhall/tickhall/cli/internal/picture"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

type levelsCommand struct {
	Export levelsExportCommand `cmd:"" help:"Turn Godot scenes into level files."`
	Check  levelsCheckCommand  `cmd:"" help:"Explain what is wrong with level files."`
	Draw   levelsDrawCommand   `cmd:"" help:"Make a picture of what the server sees."`
}

func (*levelsCommand) Help() string {
	return "Example:\n\n  tickhall levels check levels/cave.level.json"
}

type levelSizeFlag struct {
	MaxLevelFile int64 `default:"${max_level_file}" help:"Most bytes in a level file."`
}

type levelsExportCommand struct {
	Project string        `default:"." placeholder:"DIR" help:"The folder of project.godot. Nothing in it is changed."`
	Out     string        `required:"" placeholder:"DIR" help:"Where the level files go."`
	Godot   string        `default:"godot" env:"TICKHALL_GODOT,GODOT" placeholder:"PATH" help:"Godot 4.4 or later."`
	Timeout time.Duration `default:"10m" help:"How long Godot may take."`
	Size    levelSizeFlag `embed:""`
	Scenes  []string      `arg:"" name:"scene" sep:"none" help:"Scenes, by res:// path or by file."`
}

func (*levelsExportCommand) Help() string {
	return "Example:\n\n  tickhall levels export --project game --out levels res://cave.tscn"
}

func (c *levelsExportCommand) Run(ctx context.Context, run *invocation) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("it took over %v; raise --timeout", c.Timeout))
	defer cancel()
	outcomes, err := export.Run(ctx, export.Job{Godot: c.Godot, Project: c.Project, Out: c.Out, Scenes: c.Scenes, MaxSize: c.Size.MaxLevelFile})
	failures := []error{err}
	for _, outcome := range outcomes {
		for _, warning := range outcome.Warnings {
			fmt.Fprintf(run.Stderr, "%s: warning: %s\n", outcome.Scene, warning)
		}
		if outcome.Error != "" {
			failures = append(failures, fmt.Errorf("%s was not exported: %s", outcome.Scene, outcome.Error))
			continue
		}
		summarizeLevel(outcome.File, outcome.Level).print(run.Stdout)
	}
	return errors.Join(failures...)
}

type levelsCheckCommand struct {
	JSON  bool          `help:"Print a line of JSON for each file."`
	Size  levelSizeFlag `embed:""`
	Files []string      `arg:"" name:"file" sep:"none" help:"Level files."`
}

func (*levelsCheckCommand) Help() string {
	return "It fails if a file is refused or has a fault. Warnings alone do not fail it.\n\n" +
		"Example:\n\n  tickhall levels check levels/cave.level.json"
}

func (c *levelsCheckCommand) Run(run *invocation) error {
	var failures []error
	for _, file := range c.Files {
		loaded, err := level.Load(file, c.Size.MaxLevelFile)
		summary := levelSummary{File: file, Name: level.NameOf(file), Findings: []level.Finding{}}
		if err == nil {
			summary, err = c.examine(file, loaded)
		}
		if err != nil {
			summary.Error = err.Error()
			failures = append(failures, err)
		} else if !summary.OK {
			failures = append(failures, fmt.Errorf("%s has faults", file))
		}
		if c.JSON {
			failures = append(failures, json.NewEncoder(run.Stdout).Encode(summary))
		} else if err == nil {
			summary.print(run.Stdout)
		}
	}
	return errors.Join(failures...)
}

type levelSummary struct {
	File       string          `json:"file"`
	Name       string          `json:"name"`
	OK         bool            `json:"ok"`
	Error      string          `json:"error,omitempty"`
	Mode       level.Mode      `json:"mode,omitempty"`
	Dimensions int             `json:"dimensions,omitempty"`
	Walls      int             `json:"walls"`
	Spawns     int             `json:"spawns"`
	Lifts      int             `json:"lifts"`
	Traps      int             `json:"traps"`
	Nodes      int             `json:"nodes"`
	Findings   []level.Finding `json:"findings"`
	Cost       *levelCost      `json:"cost,omitempty"`
}

func summarizeLevel(file string, l *level.Level) levelSummary {
	summary := levelSummary{
		File: file, Name: l.Name, OK: true, Mode: l.Mode, Dimensions: l.Dimensions, Walls: l.CountWalls(),
		Spawns: len(l.Spawns), Lifts: len(l.Lifts), Traps: len(l.Traps), Nodes: len(l.Nodes),
		Findings: append([]level.Finding{}, l.Check()...),
	}
	for _, finding := range summary.Findings {
		summary.OK = summary.OK && !finding.Fault
	}
	return summary
}

func (s levelSummary) print(out io.Writer) {
	fmt.Fprintf(out, "%s: %dD %s; walls %d, spawn points %d, lifts %d, traps %d, marked nodes %d\n",
		s.File, s.Dimensions, s.Mode, s.Walls, s.Spawns, s.Lifts, s.Traps, s.Nodes)
	if cost := s.Cost; cost != nil {
		fmt.Fprintf(out, "  cost: %.1f%% of the limit on walls, %.1f MB of the server's memory, %.1f MB for a player to download\n",
			100*cost.Budget, float64(cost.MemoryBytes)/1e6, float64(cost.DownloadBytes)/1e6)
	}
	for _, finding := range level.Condense(s.Findings) {
		fmt.Fprintln(out, " ", finding)
	}
}

type levelsDrawCommand struct {
	// TICKHALL_OUT is the folder of an export, so this flag does not read it.
	Out    string        `env:"TICKHALL_PICTURE" placeholder:"FILE" help:"The PNG to write. By default it is NAME.level.png, beside the level."`
	Pixels int           `default:"1200" help:"The length of the picture's longer side."`
	Size   levelSizeFlag `embed:""`
	File   string        `arg:"" help:"A level file."`
}

func (*levelsDrawCommand) Help() string {
	return "Example:\n\n  tickhall levels draw levels/cave.level.json"
}

func (c *levelsDrawCommand) Run(run *invocation) error {
	if c.Pixels < 200 || c.Pixels > 8192 {
		return fmt.Errorf("--pixels is %d; set it from 200 to 8192", c.Pixels)
	}
	if c.Out == "" {
		c.Out = strings.TrimSuffix(c.File, ".json") + ".png"
	} else if !strings.HasSuffix(strings.ToLower(c.Out), ".png") {
		return fmt.Errorf("--out is %s; give it a file name that ends in .png", c.Out)
	}
	loaded, err := level.Load(c.File, c.Size.MaxLevelFile)
	if err != nil {
		return err
	}
	drawn, err := picture.Draw(loaded, c.Pixels)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, drawn); err != nil {
		return err
	}
	if err := os.WriteFile(c.Out, encoded.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Fprintln(run.Stdout, c.Out)
	return nil
}
