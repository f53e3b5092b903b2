package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// rig is one server, running a scene.
type rig struct {
	dir        string
	serveFlags []string
	// cores is how many a server in Go may use at once, or zero for all.
	cores int
	// measured are those of the processes whose CPU counts. In a stack, the game server is the first.
	processes, measured []*process
}

func (r *rig) stop() {
	for _, p := range r.processes {
		p.kill()
	}
}

// start runs a server, and returns how its two kinds of bots join.
func (r *rig) start(ctx context.Context, with programs, server string, s scene) (full, light bots.Join, err error) {
	var url string
	switch server {
	case kernel:
		url, err = r.run(ctx, with.kernel, anyPort)
	case floor:
		url, err = r.run(ctx, with.floor, anyPort)
	case godot:
		script := filepath.Join(r.dir, "tutorial_server.gd")
		if err = os.WriteFile(script, tutorialServer, 0o644); err == nil {
			url, err = r.run(ctx, with.godot, "--headless", "--script", script, "--", strconv.Itoa(s.roomSize))
		}
	default:
		return r.startTickhall(ctx, with.tickhall, server, s)
	}
	full, light = joinBaseline(url, s.walk)
	return full, light, err
}

const anyPort = "127.0.0.1:0"

func (r *rig) startTickhall(ctx context.Context, tickhall, server string, s scene) (full, light bots.Join, err error) {
	mode := level.Reported
	if server == topDown {
		mode = level.TopDown
	}
	if err := s.writeLevel(r.dir, mode); err != nil {
		return nil, nil, err
	}
	doorFlags, trust := []string{"--no-rate-limits"}, (*tls.Config)(nil)
	if hasTLS(server) {
		certificate, err := testkit.WriteCertificate(r.dir)
		if err != nil {
			return nil, nil, err
		}
		doorFlags, trust = append(doorFlags, certificate.Flags()...), &tls.Config{RootCAs: certificate.Roots}
	}
	guests := bots.Guests{Level: levelName, Walk: s.walk, HTTP: bots.NewHTTP()}
	guests.HTTP.Transport.(*http.Transport).TLSClientConfig = trust
	guests.URL, err = r.startServices(ctx, tickhall, isStack(server), doorFlags)
	trusting := func(join bots.Join) bots.Join {
		return func(ctx context.Context, bot *bots.Bot) (bots.Connection, error) {
			bot.Dialer.TLSClientConfig = trust
			return join(ctx, bot)
		}
	}
	return trusting(guests.Join), trusting(joinLightly(guests)), err
}

func (r *rig) startServices(ctx context.Context, tickhall string, apart bool, doorFlags []string) (url string, err error) {
	service := func(flags []string, args ...string) (string, error) {
		return r.run(ctx, tickhall, slices.Concat(args, flags, []string{"--listen", anyPort, "--admin-listen", anyPort})...)
	}
	if !apart {
		return service(slices.Concat(doorFlags, r.serveFlags), "serve", "--levels", r.dir)
	}
	if output, err := r.command(ctx, tickhall, "migrate", "up").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	gatewayKey, gameKey := "--gateway-key="+rand.Text()+rand.Text(), "--gameserver-key="+rand.Text()+rand.Text()
	auth, err := service(nil, "authserver", gatewayKey, gameKey)
	if err != nil {
		return "", err
	}
	r.measured = nil
	if _, err := service(r.serveFlags, "gameserver", "--authserver", auth, gameKey, "--levels", r.dir); err != nil {
		return "", err
	}
	return service(doorFlags, "gateway", "--authserver", auth, gatewayKey)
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
	r.processes, r.measured = append(r.processes, p), append(r.measured, p)
	return p.url, nil
}
