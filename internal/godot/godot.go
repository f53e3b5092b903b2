// Package godot finds the Godot engine, and runs it as a child that gets none of our secrets.
//
//	path, err := godot.Find(ctx, "godot", godot.OldestForRooms)
//	output, err := godot.Run(ctx, path, "--headless", "--path", "game", "--import")
package godot

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// The oldest minor versions of Godot 4 that will do. A scripted room needs the class Logger.
const (
	OldestForGames = 4
	OldestForRooms = 5
)

var (
	versionLine = regexp.MustCompile(`(?m)^(\d+)\.(\d+)\.\S*`)
	errorLine   = regexp.MustCompile(`(?m)^(SCRIPT )?ERROR: .*(\n\s+at: .*res://.*)?`)
)

// Find returns the path of the engine that name stands for, if that is Godot 4.oldest or later.
func Find(ctx context.Context, name string, oldest int) (string, error) {
	fix := fmt.Sprintf("install Godot 4.%d or later and set GODOT to the path of its executable", oldest)
	if strings.HasSuffix(strings.TrimRight(name, "/"), ".app") {
		name = strings.TrimRight(name, "/") + "/Contents/MacOS/Godot"
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run Godot: %q was not found; %s", name, fix)
	}
	// Godot 3 exits with 255 here, so only the output counts.
	output, _ := Run(ctx, path, "--version")
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	version := versionLine.FindStringSubmatch(output)
	if version == nil {
		return "", fmt.Errorf("%s does not answer --version as Godot does; %s", path, fix)
	}
	major, _ := strconv.Atoi(version[1])
	minor, _ := strconv.Atoi(version[2])
	if major < 4 || major == 4 && minor < oldest {
		return "", fmt.Errorf("%s is Godot %s, which is too old; %s", path, version[0], fix)
	}
	return path, nil
}

// Command prepares a run of the engine, for Start. It is killed when ctx ends.
func Command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = environment()
	cmd.SysProcAttr = childAttributes()
	cmd.Cancel = func() error { return kill(cmd.Process) }
	// A process that a plugin started may hold a pipe open.
	cmd.WaitDelay = time.Second
	return cmd
}

// Start starts cmd, and returns a channel that gets the result of its Wait.
func Start(cmd *exec.Cmd) (<-chan error, error) {
	started, ended := make(chan error), make(chan error, 1)
	go func() {
		// Linux kills the child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			ended <- cmd.Wait()
		}
	}()
	return ended, <-started
}

// Run runs the engine to its end, and returns what it printed.
func Run(ctx context.Context, path string, args ...string) (string, error) {
	var output bytes.Buffer
	cmd := Command(ctx, path, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	ended, err := Start(cmd)
	if err == nil {
		err = <-ended
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return output.String(), err
}

// Complaints returns the first errors in Godot's output, to follow a message.
func Complaints(output string) string {
	lines := errorLine.FindAllString(output, 8)
	if lines == nil {
		return ""
	}
	return "\nGodot said:\n  " + strings.Join(lines, "\n  ")
}
