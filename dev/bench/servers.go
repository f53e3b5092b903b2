package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The servers. A stack is a gateway in front of a game server, and costs what both do.
const (
	reported    = "tickhall"
	topDown     = "tickhall-top_down"
	reportedTLS = "tickhall-tls"
	stack       = "stack"
	stackTLS    = "stack-tls"
	kernel      = "kernel"
	floor       = "floor"
	godot       = "godot"
)

var servers = []string{reported, topDown, reportedTLS, stack, stackTLS, kernel, floor, godot}

func isStack(server string) bool { return server == stack || server == stackTLS }

func hasTLS(server string) bool { return server == reportedTLS || server == stackTLS }

func isBaseline(server string) bool { return server == kernel || server == floor || server == godot }

//go:embed tutorial_server.gd
var tutorialServer []byte

// programs are the paths of what the servers run.
type programs struct{ tickhall, kernel, floor, godot string }

// preparePrograms builds or finds what the wanted servers need.
func preparePrograms(ctx context.Context, dir string, wanted []string) (programs, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return programs{}, err
	}
	const module = "github.com/tickhall/tickhall"
	p := programs{tickhall: filepath.Join(dir, "tickhall"), kernel: filepath.Join(dir, "kernel"), floor: filepath.Join(dir, "floor")}
	if slices.Contains(wanted, godot) {
		if p.godot, err = findGodot(ctx); err != nil {
			return p, err
		}
	}
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", dir+string(filepath.Separator),
		module+"/cmd/tickhall", module+"/dev/bench/kernel", module+"/dev/bench/floor")
	if output, err := build.CombinedOutput(); err != nil {
		return p, fmt.Errorf("cannot build the servers; run `go -C dev run ./bench` in Tickhall's repository: %w\n%s", err, output)
	}
	return p, nil
}

func findGodot(ctx context.Context) (string, error) {
	name, isSet := os.LookupEnv("GODOT")
	if !isSet {
		name = "godot"
		if found, err := exec.CommandContext(ctx, "../scripts/find-godot").Output(); err == nil {
			name = strings.TrimSpace(string(found))
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run Godot; set GODOT to its path, or leave it out with -server: %w", err)
	}
	return path, nil
}
