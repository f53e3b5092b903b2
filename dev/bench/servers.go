package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// The servers. The row of relay is a gateway's process alone, in front of a game server.
const (
	reported = "tickhall"
	topDown  = "tickhall-top_down"
	floor    = "floor"
	godot    = "godot"
	relay    = "relay"
)

var servers = []string{reported, topDown, floor, godot, relay}

//go:embed tutorial_server.gd
var tutorialServer []byte

// programs are the paths of what the servers run.
type programs struct{ tickhall, floor, godot string }

// preparePrograms builds or finds what the wanted servers need.
func preparePrograms(ctx context.Context, dir string, wanted []string) (programs, error) {
	const module = "github.com/tickhall/tickhall"
	p := programs{tickhall: filepath.Join(dir, "tickhall"), floor: filepath.Join(dir, "floor")}
	if slices.Contains(wanted, godot) {
		var err error
		if p.godot, err = findGodot(ctx); err != nil {
			return p, err
		}
	}
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", dir, module+"/cmd/tickhall", module+"/dev/bench/floor")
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

// rig is one server, running a scene.
type rig struct {
	dir        string
	serveFlags []string
	// cores is how many a server in Go may use at once, or zero for all.
	cores int
	// processes were started in this order, and the last is the one that is measured.
	processes []*process
}

func (r *rig) measured() *process { return r.processes[len(r.processes)-1] }

func (r *rig) stop() {
	for _, p := range r.processes {
		p.kill()
	}
}

// start runs a server, and returns how its bots join.
func (r *rig) start(ctx context.Context, with programs, server string, s scene) (bots.Join, error) {
	switch server {
	case floor:
		url, err := r.run(ctx, with.floor, anyPort)
		return joinBaseline(url, s.walk), err
	case godot:
		script := filepath.Join(r.dir, "tutorial_server.gd")
		if err := os.WriteFile(script, tutorialServer, 0o644); err != nil {
			return nil, err
		}
		url, err := r.run(ctx, with.godot, "--headless", "--script", script, "--", strconv.Itoa(s.roomSize))
		return joinBaseline(url, s.walk), err
	default:
		url, err := r.startTickhall(ctx, with.tickhall, server, s)
		return bots.Guests{URL: url, Level: levelName, Walk: s.walk, HTTP: bots.NewHTTP()}.Join, err
	}
}

const anyPort = "127.0.0.1:0"

func (r *rig) startTickhall(ctx context.Context, tickhall, server string, s scene) (url string, err error) {
	mode := level.Reported
	if server == topDown {
		mode = level.TopDown
	}
	if err := s.writeLevel(r.dir, mode); err != nil {
		return "", err
	}
	service := func(args ...string) (string, error) {
		return r.run(ctx, tickhall, append(args, "--listen", anyPort, "--admin-listen", anyPort)...)
	}
	if server != relay {
		return service(append([]string{"serve", "--levels", r.dir, "--no-rate-limits"}, r.serveFlags...)...)
	}
	if output, err := r.command(ctx, tickhall, "migrate", "up").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	gatewayKey, gameKey := "--gateway-key="+rand.Text()+rand.Text(), "--gameserver-key="+rand.Text()+rand.Text()
	auth, err := service("authserver", gatewayKey, gameKey)
	if err != nil {
		return "", err
	}
	if _, err := service("gameserver", "--authserver", auth, gameKey, "--levels", r.dir); err != nil {
		return "", err
	}
	return service("gateway", "--authserver", auth, gatewayKey, "--no-rate-limits")
}

// command keeps a program to the rig's folder, and away from the user's own settings and database.
func (r *rig) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = r.dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TICKHALL_") })
	cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+r.dir)
	if r.cores > 0 {
		cmd.Env = append(cmd.Env, "GOMAXPROCS="+strconv.Itoa(r.cores))
	}
	return cmd
}

func (r *rig) run(ctx context.Context, program string, args ...string) (url string, err error) {
	p, err := startProcess(r.command(ctx, program, args...))
	if err != nil {
		return "", err
	}
	r.processes = append(r.processes, p)
	return p.url, nil
}
