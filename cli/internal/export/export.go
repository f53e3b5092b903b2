// Package export has a headless Godot export a project's levels, or pack it for the server.
//
//	outcomes, err := export.Run(ctx, export.Job{Godot: "godot", Project: "game", Out: "levels", Scenes: scenes})
//
// Godot writes into any project that it opens, so it gets a copy.
package export

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/godot"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// exporterDir is apart from any add-on of the project's, which may be another version.
const exporterDir = "addons/tickhall_exporter"

// Job says what to export.
type Job struct {
	// Godot is the engine's path, or its name on the PATH.
	Godot string
	// Project and Out are folders. Out is made if need be.
	Project, Out string
	Scenes       []string
	// MaxSize limits a level file. Zero means level.DefaultMaxSize.
	MaxSize int64
}

// Outcome is what became of one scene. With an Error, its file is as it was.
type Outcome struct {
	Scene    string       `json:"scene"`
	File     string       `json:"file"`
	Error    string       `json:"error"`
	Warnings []string     `json:"warnings"`
	Level    *level.Level `json:"-"`
}

// Run exports the scenes. Its error means that none could be tried.
func Run(ctx context.Context, job Job) ([]Outcome, error) {
	project, err := checkProject(job.Project)
	if err != nil {
		return nil, err
	}
	var scenes []string
	for _, scene := range job.Scenes {
		path, err := resourcePath(project, scene)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(scenes, path) {
			scenes = append(scenes, path)
		}
	}
	executable, err := godot.Find(ctx, godot.ForProject(job.Godot, project), godot.OldestForGames)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(job.Out, 0o755); err != nil {
		return nil, fmt.Errorf("point --out at a folder that you may write to: %w", err)
	}
	scratch, err := os.MkdirTemp("", "tickhall-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := prepare(project, scratch); err != nil {
		return nil, fmt.Errorf("the project cannot be copied to %s; make room there, or set TMPDIR: %w", scratch, err)
	}
	outcomes, err := runExporter(ctx, executable, scratch, scenes)
	for i := range outcomes {
		if outcome := &outcomes[i]; outcome.Error == "" {
			if err := outcome.deliver(job); err != nil {
				outcome.Error = err.Error()
			}
		}
	}
	return outcomes, err
}

// prepare fills scratch/project with the project and the exporter.
func prepare(project, scratch string) error {
	own, err := os.Stat(scratch)
	if err != nil {
		return err
	}
	copied := filepath.Join(scratch, "project")
	if err := copyFolder(project, copied, []fs.FileInfo{own}); err != nil {
		return err
	}
	scripts, err := fs.Sub(godotclient.Files, godotclient.AddonDir+"/export")
	if err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(copied, exporterDir), scripts); err != nil {
		return err
	}
	// The import passes over the exporter, and the project's rules for warnings do not bind it.
	overrides, _ := os.ReadFile(filepath.Join(copied, "override.cfg"))
	overrides = append(overrides, "\n[debug]\ngdscript/warnings/enable=false\nfile_logging/enable_file_logging.pc=false\n"...)
	return errors.Join(
		os.WriteFile(filepath.Join(copied, exporterDir, ".gdignore"), nil, 0o600),
		os.WriteFile(filepath.Join(copied, "override.cfg"), overrides, 0o600))
}

func runExporter(ctx context.Context, executable, scratch string, scenes []string) ([]Outcome, error) {
	project, jobPath := filepath.Join(scratch, "project"), filepath.Join(scratch, "job.json")
	job, err := json.Marshal(map[string]any{"scenes": scenes, "folder": filepath.ToSlash(filepath.Join(scratch, "out"))})
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(jobPath, job, 0o600); err != nil {
		return nil, err
	}
	// An import that fails for one asset may still do for these scenes.
	_, _ = godot.Run(ctx, executable, "--headless", "--path", project, "--import")
	output, runErr := godot.Run(ctx, executable, "--headless", "--path", project, "--quit-after", "1",
		"--script", "res://"+exporterDir+"/command.gd", "--", jobPath)
	var answer struct{ Outcomes []Outcome }
	content, _ := os.ReadFile(jobPath)
	if json.Unmarshal(content, &answer) != nil || len(answer.Outcomes) != len(scenes) {
		if runErr == nil {
			runErr = errors.New("it gave no result")
		}
		return nil, fmt.Errorf("the export in Godot failed: %w%s", runErr, godot.Complaints(output))
	}
	for i, outcome := range answer.Outcomes {
		if outcome.Error != "" {
			answer.Outcomes[i].Error += godot.Complaints(output)
		}
	}
	return answer.Outcomes, nil
}

// deliver moves the file into job.Out, unless a server would refuse it.
func (o *Outcome) deliver(job Job) error {
	exported := filepath.FromSlash(o.File)
	o.File = filepath.Join(job.Out, filepath.Base(exported))
	var err error
	if o.Level, err = level.Load(exported, job.MaxSize); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), exported+": "))
	}
	content, err := os.ReadFile(exported)
	if err != nil {
		return err
	}
	if before, err := os.ReadFile(o.File); err == nil && bytes.Equal(before, content) {
		return nil
	}
	draft := o.File + ".tmp"
	defer os.Remove(draft)
	if err := os.WriteFile(draft, content, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, o.File)
}
