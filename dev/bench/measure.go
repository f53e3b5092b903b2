package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/client/bots"
)

// trial is a server with a crowd on it.
type trial struct {
	*options
	rig   rig
	crowd *bots.Crowd
	// name has the row's Server, Workload and Players.
	name row
}

// withTrial starts a server with no players, and stops it after use.
func (o *options) withTrial(ctx context.Context, server string, w workload, players int, use func(*trial) error) error {
	dir, err := os.MkdirTemp(o.dir, server)
	if err != nil {
		return err
	}
	// Saves are part of a player's cost, so every window gets one write of them.
	flags := append([]string{"--save-interval", o.window.String()}, strings.Fields(o.serveFlags)...)
	t := &trial{options: o, rig: rig{dir: dir, serveFlags: flags}, name: row{Server: server, Workload: w.name}}
	if o.capacity {
		t.rig.cores = splitCores(runtime.NumCPU()).server
	}
	join, light, err := t.rig.start(ctx, o.programs, server, w.scene(players))
	if o.light {
		join = sampled(join, light)
	}
	if err == nil {
		t.crowd, err = bots.NewCrowd(join)
	}
	if err == nil {
		// The server goes first, which spares the wait for every bot's goodbye.
		defer t.crowd.Close()
		err = use(t)
	}
	t.rig.stop()
	return errors.Join(err, os.RemoveAll(dir))
}

// measure grows the crowd to so many players, and watches it for one window.
func (t *trial) measure(ctx context.Context, players int) (row, error) {
	t.crowd.Grow(ctx, players-t.name.Players, 0)
	t.name.Players = players
	if count := t.crowd.Count(); count.Playing == 0 && ctx.Err() == nil {
		return row{}, fmt.Errorf("no bot plays on %s: %v", t.name.Server, count.Causes)
	}
	pause(ctx, t.settle)
	t.crowd.Take()
	before, err := usageOf(t.rig.measured)
	if t.profiles != "" && !isBaseline(t.name.Server) {
		var profiles errgroup.Group
		for _, server := range t.rig.measured {
			profiles.Go(func() error { return t.profile(server) })
		}
		err = errors.Join(err, profiles.Wait())
	} else {
		pause(ctx, t.window)
	}
	r := t.name
	r.Figures = t.crowd.Take().Figures()
	after, errAfter := usageOf(t.rig.measured)
	if err := cmp.Or(ctx.Err(), err, errAfter); err != nil {
		return row{}, err
	}
	seconds := after.at.Sub(before.at).Seconds()
	r.Delivered = rounded(r.Delivered * float64(t.crowd.Count().Playing) / float64(players))
	perSnapshot := func(used time.Duration) float64 {
		return rounded(float64(used.Microseconds()) / float64(max(r.Snapshots, 1)))
	}
	if r.CPU = perSnapshot(after.server - before.server); isStack(r.Server) {
		r.GameServerCPU = perSnapshot(after.first - before.first)
		r.GatewayCPU = rounded(r.CPU - r.GameServerCPU)
	}
	r.RSS = rounded(after.rssBytes / (1 << 20))
	r.Busy = rounded(1 - (after.idle-before.idle)/max(after.all-before.all, 1))
	r.ServerCores = rounded((after.server - before.server).Seconds() / seconds)
	r.LoadCores = rounded((after.load - before.load).Seconds() / seconds)
	r.ServerQueued = rounded((after.serverQueued - before.serverQueued).Seconds() / seconds)
	r.LoadQueued = rounded((after.loadQueued - before.loadQueued).Seconds() / seconds)
	causes := t.crowd.Count().Causes
	r.failure = strings.Join(slices.Sorted(maps.Keys(causes)), ", ")
	r.judge()
	fmt.Fprintf(t.progress, "%-17s %-6s %5d: %5.1f µs, %s\n", r.Server, r.Workload, players, r.CPU, r.strain())
	for code, cause := range causes {
		fmt.Fprintf(t.progress, "  %d bots failed with %s: %s\n", cause.Bots, code, cause.Message)
	}
	return r, nil
}

// profile takes as long as the window.
func (t *trial) profile(server *process) error {
	response, err := http.Get(fmt.Sprintf("%s/debug/pprof/profile?seconds=%.0f", server.adminURL, math.Ceil(t.window.Seconds())))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	profile, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%s-%d-%s.pprof", t.name.Server, t.name.Workload, t.name.Players, server.cmd.Args[1])
	return os.WriteFile(filepath.Join(t.profiles, name), profile, 0o644)
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
