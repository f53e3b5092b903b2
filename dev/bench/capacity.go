package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
)

const (
	// longestGapMS is the p99 gap at which a server no longer holds its players.
	longestGapMS = 100
	// mostPlayers is the default of --max-players.
	mostPlayers = 10_000
	// saturated is the share of its cores at which a process is taken as full.
	saturated = 0.9
	// disturbed is how much of a core other programs may use before they are blamed.
	disturbed = 0.25
)

// cores is how a machine is shared. With more threads than cores, one waits for a whole
// time slice now and then, and the gap shows the kernel's scheduler and not the server.
type cores struct{ server, load int }

func splitCores(all int) cores { return cores{server: max(1, all-all/2), load: max(1, all/2)} }

// findCapacities returns, for each server, the last step that held in its median round.
func (o *options) findCapacities(ctx context.Context) ([]row, error) {
	found := make([][]row, len(o.servers))
	for range o.rounds {
		for i, server := range o.servers {
			held, err := o.findCapacity(ctx, server)
			if err != nil {
				return nil, err
			}
			found[i] = append(found[i], held)
		}
	}
	rows := make([]row, len(found))
	for i, rounds := range found {
		rows[i] = middleRound(rounds)
	}
	return rows, nil
}

// middleRound ranks rounds that held as many by their gap.
func middleRound(rounds []row) row {
	slices.SortFunc(rounds, func(a, b row) int { return cmp.Or(a.Players-b.Players, cmp.Compare(b.GapP99MS, a.GapP99MS)) })
	return rounds[(len(rounds)-1)/2]
}

// findCapacity opens one field after another on a server, until it fails to hold them.
func (o *options) findCapacity(ctx context.Context, server string) (held row, err error) {
	fields := workload{name: "fields", roomSize: o.step, spread: true}
	err = o.withTrial(ctx, server, fields, 0, func(t *trial) error {
		held = t.name
		for players := o.from; players <= o.upTo; players += o.step {
			next, err := t.measure(ctx, players)
			if err != nil {
				return err
			}
			if next.GapP99MS >= longestGapMS || next.Shortfall != "" {
				held.Limit = splitCores(runtime.NumCPU()).limit(next)
				return nil
			}
			held = next
		}
		held.Limit = "none: the search ended here"
		return nil
	})
	return held, err
}

// limit names what was full in a step that failed.
func (c cores) limit(failed row) string {
	isFull := func(running, queued float64, cores int) bool { return running+queued >= saturated*float64(cores) }
	server, load := isFull(failed.ServerCores, failed.ServerQueued, c.server), isFull(failed.LoadCores, failed.LoadQueued, c.load)
	cause := "bursts, as no core was full"
	switch {
	case failed.failure != "":
		cause = failed.Shortfall
	case failed.Busy*float64(c.server+c.load)-failed.ServerCores-failed.LoadCores >= disturbed:
		cause = "other work on the machine"
	case server && load:
		cause = "the CPU of both the server and the load"
	case server:
		cause = "the server's CPU"
	case load:
		cause = "the load's CPU"
	}
	return fmt.Sprintf("%s (at %d: %s)", cause, failed.Players, failed.strain())
}
