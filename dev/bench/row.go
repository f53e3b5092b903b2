package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/client/bots"
)

// row is what one server did under one load.
type row struct {
	Server   string `json:"server"`
	Workload string `json:"workload"`
	Players  int    `json:"players"`
	// CPU is per snapshot delivered, so a server that drops ticks does not look cheap.
	CPU float64 `json:"cpu_us_per_player_tick"`
	// In a stack, these add up to CPU.
	GameServerCPU float64 `json:"gameserver_cpu_us_per_player_tick,omitempty"`
	GatewayCPU    float64 `json:"gateway_cpu_us_per_player_tick,omitempty"`
	RSS           float64 `json:"rss_mb"`
	bots.Figures
	// Busy is the share of the machine that was in use, by anything.
	Busy        float64 `json:"busy"`
	ServerCores float64 `json:"server_cores"`
	LoadCores   float64 `json:"load_cores"`
	// These are the seconds a second for which threads were ready to run, and had no core.
	ServerQueued float64 `json:"server_queued"`
	LoadQueued   float64 `json:"load_queued"`
	// Shortfall says why the row does not count, or is empty.
	Shortfall string `json:"shortfall,omitempty"`
	// Limit is set in a search for the most players, and says what ended it.
	Limit string `json:"limit,omitempty"`

	// failure has the codes with which bots were refused or cut off.
	failure string
}

func (r *row) judge() {
	const leastSent = 19.0
	switch {
	case r.failure != "":
		r.Shortfall = "bots failed with " + r.failure
	case r.FellBehind():
		r.Shortfall = "fell behind"
	case r.SentPerClientSecond < leastSent:
		r.Shortfall = "the load fell behind"
	default:
		r.Shortfall = ""
	}
}

func (r *row) strain() string {
	return fmt.Sprintf("gap p99 %.1f ms, %.1f%% delivered, %.0f%% busy; cores running + queued: server %.2f + %.2f, load %.2f + %.2f",
		r.GapP99MS, 100*r.Delivered, 100*r.Busy, r.ServerCores, r.ServerQueued, r.LoadCores, r.LoadQueued)
}

func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }

func (r *row) measures() []*float64 {
	return []*float64{
		&r.CPU, &r.GameServerCPU, &r.GatewayCPU,
		&r.RSS, &r.Busy, &r.ServerCores, &r.LoadCores, &r.ServerQueued, &r.LoadQueued, &r.BytesPerClientSecond,
		&r.SentBytesPerClientSecond, &r.VisibleMean, &r.BytesPerEntityTick, &r.GapP50MS, &r.GapP99MS, &r.RoundTripP50MS, &r.RoundTripP99MS,
	}
}

// median takes the median of each measure on its own. What was sent and delivered is
// taken over all rounds, so that one which fell behind is not outvoted.
func median(rounds []row) row {
	middle := rounds[0]
	for i, measure := range middle.measures() {
		values := make([]float64, len(rounds))
		for round := range rounds {
			values[round] = *rounds[round].measures()[i]
		}
		slices.Sort(values)
		*measure = (values[len(values)/2] + values[(len(values)-1)/2]) / 2
	}
	var delivered, sent float64
	for _, round := range rounds {
		delivered, sent = delivered+round.Delivered, sent+round.SentPerClientSecond
		middle.failure = cmp.Or(middle.failure, round.failure)
	}
	middle.Delivered, middle.SentPerClientSecond = rounded(delivered/float64(len(rounds))), rounded(sent/float64(len(rounds)))
	middle.judge()
	return middle
}
