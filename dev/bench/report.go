package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/tickhall/tickhall/dev/internal/plot"
)

func (o *options) report(to io.Writer, rows []row) error {
	if o.json {
		for _, r := range rows {
			if err := json.NewEncoder(to).Encode(r); err != nil {
				return err
			}
		}
	} else if err := printTable(to, rows); err != nil {
		return err
	}
	panels := panelsOf(rows)
	if len(panels) == 0 || o.capacity || o.plot == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(o.plot), 0o755); err != nil {
		return err
	}
	fmt.Fprintln(o.progress, "the plot is", o.plot)
	return plot.Save(o.plot, panels...)
}

func printTable(to io.Writer, rows []row) error {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\tplayers\tserver\tCPU µs\t× floor\tgame server µs\tin view\tB/entity\tB/s\tgap p99 ms\tping ms\tRSS MB\tsent/s\tdelivered\tbusy\t")
	for _, r := range rows {
		var ratio float64
		if at := slices.IndexFunc(rows, func(other row) bool {
			return other.Server == floor && other.Workload == r.Workload && other.Players == r.Players && other.CPU > 0
		}); at >= 0 {
			ratio = r.CPU / rows[at].CPU
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%.1f\t%s\t%s\t%s\t%s\t%.0f\t%.1f\t%s\t%.0f\t%.1f\t%.1f%%\t%.0f%%\t%s\n",
			r.Workload, r.Players, r.Server, r.CPU, unlessZero("%.2f", ratio), unlessZero("%.1f", r.GameServerCPU), unlessZero("%.0f", r.VisibleMean),
			unlessZero("%.2f", r.BytesPerEntityTick), r.BytesPerClientSecond, r.GapP99MS, unlessZero("%.1f", r.RoundTripP50MS),
			r.RSS, r.SentPerClientSecond, 100*r.Delivered, 100*r.Busy, cmp.Or(r.Limit, r.Shortfall))
	}
	return table.Flush()
}

func unlessZero(format string, value float64) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf(format, value)
}

// panelsOf draws CPU against players, for each workload that ran with several counts.
func panelsOf(rows []row) []plot.Panel {
	var panels []plot.Panel
	for _, w := range workloads {
		panel := plot.Panel{Title: w.name, XLabel: "players", YLabel: "µs of CPU per player per tick"}
		for _, server := range servers {
			line := plot.Line{Name: server, Dashed: isBaseline(server)}
			for _, r := range rows {
				if r.Server == server && r.Workload == w.name {
					line.X, line.Y = append(line.X, float64(r.Players)), append(line.Y, r.CPU)
				}
			}
			if len(line.X) > 1 {
				panel.Lines = append(panel.Lines, line)
			}
		}
		if len(panel.Lines) > 0 {
			panels = append(panels, panel)
		}
	}
	return panels
}
