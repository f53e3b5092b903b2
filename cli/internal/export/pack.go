package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/godot"
)

// serverPreset exports every resource, and the data files that scripts tend to read. The add-on's
// editor/rule_stubs.gd knows the feature. Scripts become tokens, which load faster and keep their lines.
const serverPreset = `[preset.0]
name="Tickhall"
platform="Linux"
runnable=false
custom_features="tickhall_server"
export_filter="all_resources"
include_filter="*.txt, *.csv, *.tsv, *.cfg, *.ini, *.xml, *.dat"
exclude_filter="export_presets.cfg, *.level.json"
export_path=""
script_export_mode=2

[preset.0.options]
binary_format/embed_pck=false
`

// noLogFiles keeps each room from writing a log of its own, since the server has it all.
const noLogFiles = "\n[debug]\nfile_logging/enable_file_logging=false\nfile_logging/enable_file_logging.pc=false\n"

// PackJob says what to pack.
type PackJob struct {
	// Godot is the engine's path, or its name on the PATH.
	Godot string
	// Project is a folder, and Out the file to write.
	Project, Out string
	// Check may refuse the new pack, and Out then stays as it was.
	Check func(executable, pack string) error
}

// Pack writes a project, rules and all, into one file that a game server can run.
func Pack(ctx context.Context, job PackJob) error {
	project, err := checkProject(job.Project)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(project, godotclient.AddonDir)); err != nil {
		return fmt.Errorf("%s has no add-on; run \"tickhall addon install\" there", project)
	}
	executable, err := godot.Find(ctx, godot.ForProject(job.Godot, project), godot.OldestForRooms)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "tickhall-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	copied, pack := filepath.Join(scratch, "project"), filepath.Join(scratch, filepath.Base(job.Out))
	if err := prepareForPack(project, scratch, copied); err != nil {
		return fmt.Errorf("the project cannot be copied to %s; make room there, or set TMPDIR: %w", scratch, err)
	}
	output, err := godot.Run(ctx, executable, "--headless", "--path", copied, "--export-pack", "Tickhall", pack)
	if _, missing := os.Stat(pack); err != nil || missing != nil {
		return fmt.Errorf("the export in Godot failed: %w%s", errors.Join(err, missing), godot.Complaints(output))
	}
	if err := job.Check(executable, pack); err != nil {
		return err
	}
	if err := replaceFile(pack, job.Out); err != nil {
		return fmt.Errorf("point --out at a file that you may write to: %w", err)
	}
	return nil
}

func prepareForPack(project, scratch, copied string) error {
	own, err := os.Stat(scratch)
	if err == nil {
		err = copyFolder(project, copied, []fs.FileInfo{own})
	}
	if err != nil {
		return err
	}
	settings, err := os.ReadFile(filepath.Join(copied, "project.godot"))
	return errors.Join(err,
		os.WriteFile(filepath.Join(copied, "project.godot"), append(settings, noLogFiles...), 0o600),
		os.WriteFile(filepath.Join(copied, "export_presets.cfg"), []byte(serverPreset), 0o600))
}

// replaceFile never lets a running server see half a file.
func replaceFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	draft := to + ".tmp"
	defer os.Remove(draft)
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), copyFile(from, draft, info), os.Chmod(draft, 0o644)); err != nil {
		return err
	}
	return os.Rename(draft, to)
}
