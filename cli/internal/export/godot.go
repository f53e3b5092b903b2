package export

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const godotFix = "install Godot 4.4 or later and set GODOT to the path of its executable"

var (
	versionLine = regexp.MustCompile(`(?m)^(\d+)\.(\d+)\.\S*`)
	errorLine   = regexp.MustCompile(`(?m)^(SCRIPT )?ERROR: .*(\n\s+at: .*res://.*)?`)
)

// findGodot returns the path of an engine that is new enough.
func findGodot(ctx context.Context, name string) (string, error) {
	if strings.HasSuffix(strings.TrimRight(name, "/"), ".app") {
		name = strings.TrimRight(name, "/") + "/Contents/MacOS/Godot"
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run Godot: %q was not found; %s", name, godotFix)
	}
	// Godot 3 exits with 255 here, so only the output counts.
	output, _ := runGodot(ctx, path, "--version")
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	version := versionLine.FindStringSubmatch(output)
	if version == nil {
		return "", fmt.Errorf("%s does not answer --version as Godot does; %s", path, godotFix)
	}
	major, _ := strconv.Atoi(version[1])
	minor, _ := strconv.Atoi(version[2])
	if major < 4 || major == 4 && minor < 4 {
		return "", fmt.Errorf("%s is Godot %s, which is too old; %s", path, version[0], godotFix)
	}
	return path, nil
}

func runGodot(ctx context.Context, path string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, path, args...)
	// A process that a plugin started may hold the pipe open.
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return string(output), err
}

// complaints returns the first errors in Godot's output, to follow a message.
func complaints(output string) string {
	lines := errorLine.FindAllString(output, 8)
	if lines == nil {
		return ""
	}
	return "\nGodot said:\n  " + strings.Join(lines, "\n  ")
}
