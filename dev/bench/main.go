// Bench runs Tickhall and three baselines, each as a process of its own under the
// same load, and prints what a player costs. docs/reference/performance.md has its figures.
//
//	go -C dev run ./bench
//	go -C dev run ./bench -workload field -players 1000 -json
//	go -C dev run ./bench -capacity
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

type options struct {
	servers             []string
	workload            string
	players, rounds     int
	settle, window      time.Duration
	capacity, json      bool
	light               bool
	from, step, upTo    int
	bin                 string
	plot, profiles, dir string
	serveFlags          string
	programs            programs
	progress            io.Writer
}

func main() {
	// The load's threads would otherwise wake each other, and take the server's core to do it.
	runtime.GOMAXPROCS(splitCores(runtime.NumCPU()).load)
	// A collection on that one thread delays its reads, which would look like a late server.
	debug.SetGCPercent(800)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parse(args []string, stderr io.Writer) (*options, error) {
	o := &options{progress: stderr}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	wanted := flags.String("server", "", "servers to run, of "+strings.Join(servers, ",")+" (default: all, where they tell something new)")
	flags.StringVar(&o.workload, "workload", "", "arena, field, swerve or rooms (default: all)")
	flags.IntVar(&o.players, "players", 0, "count of players (default: each workload's own)")
	flags.IntVar(&o.rounds, "rounds", 3, "how often to run each case; a row is the median")
	flags.DurationVar(&o.settle, "settle", 1200*time.Millisecond, "time between the last join and the window")
	flags.DurationVar(&o.window, "window", 4*time.Second, "time for which each case is measured")
	flags.BoolVar(&o.capacity, "capacity", false, "find the most players that each server holds, up to -players")
	flags.IntVar(&o.step, "step", 500, "players in each field that -capacity adds")
	flags.IntVar(&o.from, "from", 0, "players with which -capacity starts (default: one step)")
	flags.BoolVar(&o.light, "light", false, "use cheap bots, with a sample of full ones, as -capacity does")
	flags.StringVar(&o.bin, "bin", "", "folder in which to keep the built servers, for the next run")
	flags.BoolVar(&o.json, "json", false, "print a JSON object for each row")
	flags.StringVar(&o.plot, "plot", filepath.Join("..", "build", "bench.png"), "where to draw the plot, if several counts of players ran")
	flags.StringVar(&o.profiles, "profiles", "", "folder for a CPU profile of each window of Tickhall")
	flags.StringVar(&o.serveFlags, "serve-flags", "", "more flags for the game server, to see what they change")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if o.servers = strings.Split(*wanted, ","); *wanted == "" {
		o.servers = servers
		if o.capacity {
			o.servers = []string{reported, floor}
		}
	}
	o.light, o.from = o.light || o.capacity, max(o.from, o.step)
	if o.upTo = o.players; o.upTo == 0 {
		o.upTo = mostPlayers
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("%q is not a flag; -help lists them", flags.Arg(0))
	case slices.ContainsFunc(o.servers, func(name string) bool { return !slices.Contains(servers, name) }):
		return nil, fmt.Errorf("-server %q is not known; choose among %s", *wanted, strings.Join(servers, ","))
	case o.workload != "" && !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == o.workload }):
		return nil, fmt.Errorf("-workload %q is not known; choose arena, field, swerve or rooms", o.workload)
	case o.players < 0 || o.players > mostPlayers || o.step < 1 || o.step > mostPlayers:
		return nil, fmt.Errorf("-players and -step must be from 1 to %d", mostPlayers)
	case o.capacity && (o.workload != "" || slices.ContainsFunc(o.servers, isStack)):
		return nil, errors.New("-capacity fills one server with fields, so it takes no -workload and no stack")
	case o.capacity && o.upTo < o.from:
		return nil, fmt.Errorf("-players %d is under the first step of -capacity; lower -from or -step", o.upTo)
	case o.rounds < 1 || o.window <= 0:
		return nil, errors.New("-rounds and -window must be over zero")
	default:
		return o, nil
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o, err := parse(args, stderr)
	if err != nil {
		return err
	}
	if o.profiles != "" {
		if err := os.MkdirAll(o.profiles, 0o755); err != nil {
			return err
		}
	}
	if o.dir, err = os.MkdirTemp("", "tickhall-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(o.dir)
	if o.programs, err = preparePrograms(ctx, cmp.Or(o.bin, o.dir), o.servers); err != nil {
		return err
	}
	measure := o.compare
	if o.capacity {
		measure = o.findCapacities
	}
	rows, err := measure(ctx)
	if err != nil {
		return err
	}
	return o.report(stdout, rows)
}

// job is one row to be measured.
type job struct {
	server   string
	workload workload
	players  int
}

func (o *options) jobs() []job {
	var jobs []job
	for _, w := range workloads {
		if o.workload != "" && o.workload != w.name {
			continue
		}
		if o.players > 0 {
			w.sizes = []int{o.players}
		}
		for _, players := range w.sizes {
			for _, server := range o.servers {
				if o.workload != "" || w.telling == nil || slices.Contains(w.telling, server) {
					jobs = append(jobs, job{server, w, players})
				}
			}
		}
	}
	return jobs
}

// compare runs every job once in each round, so that a busy minute falls on all servers alike.
func (o *options) compare(ctx context.Context) ([]row, error) {
	jobs := o.jobs()
	rounds := make([][]row, len(jobs))
	for range o.rounds {
		for i, job := range jobs {
			if err := o.withTrial(ctx, job.server, job.workload, job.players, func(t *trial) error {
				measured, err := t.measure(ctx, job.players)
				rounds[i] = append(rounds[i], measured)
				return err
			}); err != nil {
				return nil, err
			}
		}
	}
	rows := make([]row, len(jobs))
	for i := range rows {
		rows[i] = median(rounds[i])
	}
	return rows, nil
}
