package main

import (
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
	// saturated is the share of a core or a machine at which it is taken as full.
	saturated = 0.9
)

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
		slices.SortFunc(rounds, func(a, b row) int { return a.Players - b.Players })
		rows[i] = rounds[(len(rounds)-1)/2]
	}
	return rows, nil
}

// findCapacity opens one field after another on a server, until it fails to hold them.
func (o *options) findCapacity(ctx context.Context, server string) (held row, err error) {
	fields := workload{name: "fields", roomSize: o.step, spread: true}
	err = o.withTrial(ctx, server, fields, 0, func(t *trial) error {
		held = t.name
		for players := o.step; players <= o.upTo; players += o.step {
			next, err := t.measure(ctx, players)
			if err != nil {
				return err
			}
			if next.GapP99MS >= longestGapMS || next.Shortfall != "" {
				held.Limit = limit(next)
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
func limit(failed row) string {
	cause := "no core was full, and the server was the busier"
	switch {
	case failed.ServerCores >= saturated:
		cause = "the server's CPU"
	case failed.LoadCores >= saturated*float64(runtime.GOMAXPROCS(0)):
		cause = "the load's CPU"
	case failed.Busy >= saturated:
		cause = "the machine's CPU"
	case failed.LoadCores > failed.ServerCores:
		cause = "no core was full, and the load was the busier"
	}
	return fmt.Sprintf("%s (at %d: gap p99 %.0f ms, %.0f%% delivered, server %.2f cores, load %.2f)",
		cause, failed.Players, failed.GapP99MS, 100*failed.Delivered, failed.ServerCores, failed.LoadCores)
}
