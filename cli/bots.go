package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/url"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// maxBots is about as many ports as one machine has for one server.
	maxBots     = 60_000
	timePerJoin = 5 * time.Millisecond
)

type botsCommand struct {
	URL         string         `name:"url" default:"ws://127.0.0.1:1910" help:"The gateway's address, as the add-on takes it."`
	Level       string         `default:"lobby" help:"Level to join."`
	GameVersion string         `placeholder:"VERSION" help:"Game version to join with, to share rooms with a real game."`
	Count       int            `default:"100" help:"How many bots."`
	Ramp        *time.Duration `placeholder:"DURATION" help:"Time over which they join (default: 200 a second)."`
	Duration    time.Duration  `default:"30s" help:"How long they play and measure, after the ramp."`
	Speed       *float64       `placeholder:"N" help:"Speed in a reported level (default: 200 px or 5 m a second)."`
	Roam        *float64       `placeholder:"N" help:"How far they go from their spawn point (default: 1000 px or 25 m)."`
	Swerve      bool           `help:"Turn every tick, which is the worst case, and not every 1 to 3 s."`
	JSON        bool           `name:"json" help:"Print the summary as one JSON object."`
}

func (botsCommand) Help() string {
	return `Each bot logs in as a new guest, walks about and sends 20 messages a second. All come from one
address, so start the server with --no-rate-limits. It exits with 1 if any bot failed.

Example:

  tickhall bots --url ws://127.0.0.1:1910 --level lobby --count 500 --duration 1m`
}

type botsSummary struct {
	Joined   int                   `json:"joined"`
	Failed   int                   `json:"failed"`
	Failures map[string]bots.Cause `json:"failures"`
	bots.Figures
}

func (c botsCommand) check() error {
	address, err := url.Parse(c.URL)
	switch {
	case err != nil || address.Host == "" || !slices.Contains([]string{"ws", "wss", "http", "https"}, address.Scheme):
		return fmt.Errorf("--url %q must begin with ws:// or wss:// and a host, as in ws://127.0.0.1:1910", c.URL)
	case c.Count < 1 || c.Count > maxBots:
		return fmt.Errorf("--count must be from 1 to %d; for more, run bots on several machines", maxBots)
	case c.Duration <= 0:
		return errors.New("--duration must be over zero, as in 30s")
	case c.Ramp != nil && *c.Ramp < 0:
		return errors.New("--ramp must be zero or more, as in 10s")
	case !isUnsetOrPositive(c.Speed) || !isUnsetOrPositive(c.Roam):
		return errors.New("--speed and --roam must be numbers over zero, in pixels or metres")
	default:
		return nil
	}
}

func isUnsetOrPositive(flag *float64) bool { return flag == nil || *flag > 0 && !math.IsInf(*flag, 0) }

func (c botsCommand) Run(ctx context.Context, run *invocation) error {
	if err := c.check(); err != nil {
		return err
	}
	guests := bots.Guests{
		URL: c.URL, Level: c.Level, GameVersion: c.GameVersion, HTTP: bots.NewHTTP(),
		Walk: bots.Walk{Speed: *cmp.Or(c.Speed, new(0.0)), Roam: *cmp.Or(c.Roam, new(0.0)), Swerve: c.Swerve},
	}
	defer guests.HTTP.CloseIdleConnections()
	crowd, err := bots.NewCrowd(guests.Join)
	if err != nil {
		return err
	}
	defer crowd.Close()

	ramp := time.Duration(c.Count) * timePerJoin
	if c.Ramp != nil {
		ramp = *c.Ramp
	}
	joining, joined := context.WithCancel(context.Background())
	go func() {
		defer joined()
		crowd.Grow(ctx, c.Count, ramp)
	}()
	c.watch(joining, crowd, "joining", run.Stderr)
	measured := &bots.Tally{}
	if crowd.Count().Playing > 0 {
		playing, cancel := context.WithTimeout(ctx, c.Duration)
		defer cancel()
		measured = c.watch(playing, crowd, "playing", run.Stderr)
	}
	count := crowd.Count()
	summary := botsSummary{count.Joined, count.Failed, count.Causes, measured.Figures()}
	if c.JSON {
		err = json.NewEncoder(run.Stdout).Encode(summary)
	} else {
		err = summary.print(run.Stdout)
	}
	return errors.Join(err, c.verdict(count))
}

// watch prints a line a second until ctx ends or every bot has failed, and returns what was measured.
func (c botsCommand) watch(ctx context.Context, crowd *bots.Crowd, stage string, progress io.Writer) *bots.Tally {
	total, start := &bots.Tally{}, time.Now()
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			total.Add(crowd.Take())
			return total
		case <-ticker.C:
		}
		last, count := crowd.Take(), crowd.Count()
		total.Add(last)
		figures := last.Figures()
		fmt.Fprintf(progress, "%s %4.0fs  %d of %d bots, %d failed  %.0f in view  %.0f B/s each  %.0f%% delivered  gap p99 %.0f ms\n",
			stage, time.Since(start).Seconds(), count.Playing, c.Count, count.Failed,
			figures.VisibleMean, figures.BytesPerClientSecond, 100*figures.Delivered, figures.GapP99MS)
		if count.Failed == c.Count && stage == "playing" {
			return total
		}
	}
}

func (s botsSummary) print(to io.Writer) error {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "bots\t%d joined, %d failed\n", s.Joined, s.Failed)
	if s.Snapshots > 0 {
		fmt.Fprintf(table, "snapshots\t%.1f%% delivered, %.1f ms apart (p99 %.1f ms)\n", 100*s.Delivered, s.GapP50MS, s.GapP99MS)
		fmt.Fprintf(table, "round trip\t%.1f ms (p99 %.1f ms)\n", s.RoundTripP50MS, s.RoundTripP99MS)
		fmt.Fprintf(table, "in view\t%.1f entities, at %.2f bytes each a tick\n", s.VisibleMean, s.BytesPerEntityTick)
		fmt.Fprintf(table, "each bot got\t%.0f bytes a second\n", s.BytesPerClientSecond)
		fmt.Fprintf(table, "each bot sent\t%.0f bytes a second, in %.1f messages\n", s.SentBytesPerClientSecond, s.SentPerClientSecond)
		if s.FellBehind() {
			fmt.Fprintln(table, "warning\tover 1% of the snapshots never came, so the server, the network or this machine fell behind")
		}
	} else if s.Joined > s.Failed {
		fmt.Fprintln(table, "snapshots\tnone came while the bots measured")
	}
	return table.Flush()
}

// verdict names each cause of failure, and its fix.
func (c botsCommand) verdict(count bots.Count) error {
	var failures []error
	for _, code := range slices.Sorted(maps.Keys(count.Causes)) {
		cause := count.Causes[code]
		switch code {
		case fault.RateLimited.Code:
			failures = append(failures, fmt.Errorf(
				"a rate limit stopped %d of %d bots (%s); for a load test, start the server with --no-rate-limits", cause.Bots, c.Count, cause.Message))
		case bots.NoConnection:
			failures = append(failures, fmt.Errorf(
				"%d of %d bots had no connection (%s); check that the server runs at %s, and `ulimit -n` on both machines",
				cause.Bots, c.Count, cause.Message, c.URL))
		default:
			failures = append(failures, fmt.Errorf("%d of %d bots got %s: %s", cause.Bots, c.Count, code, cause.Message))
		}
	}
	return errors.Join(failures...)
}
