package bots

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Tally is what a crowd measured over some time. The zero value is empty.
type Tally struct {
	// played is the sum of the bots' time in play.
	played                           time.Duration
	bytesIn, bytesOut, sent, visible int64
	snapshots                        int64
	gaps, roundTrips                 histogram
}

// Figures sums up a Tally. Bytes are payload, with no WebSocket or TCP headers.
type Figures struct {
	Snapshots int64 `json:"snapshots"`
	// Delivered is the share of the snapshots that were due.
	Delivered                float64 `json:"delivered"`
	BytesPerClientSecond     float64 `json:"bytes_per_client_second"`
	SentBytesPerClientSecond float64 `json:"sent_bytes_per_client_second"`
	// SentPerClientSecond is under 20 if the bots' own machine is too slow.
	SentPerClientSecond float64 `json:"sent_per_client_second"`
	// VisibleMean counts the bot's own entity too.
	VisibleMean        float64 `json:"visible_mean"`
	BytesPerEntityTick float64 `json:"bytes_per_entity_tick"`
	GapP50MS           float64 `json:"gap_p50_ms"`
	GapP99MS           float64 `json:"gap_p99_ms"`
	RoundTripP50MS     float64 `json:"round_trip_p50_ms"`
	RoundTripP99MS     float64 `json:"round_trip_p99_ms"`
}

// FellBehind says that under 99% of the snapshots came. The gaps can hide that, as a long stall is only one of them.
func (f Figures) FellBehind() bool { return f.Delivered < 0.99 }

// Add takes in another tally.
func (t *Tally) Add(other *Tally) {
	t.played += other.played
	t.bytesIn += other.bytesIn
	t.bytesOut += other.bytesOut
	t.snapshots += other.snapshots
	t.sent += other.sent
	t.visible += other.visible
	t.gaps.merge(&other.gaps)
	t.roundTrips.merge(&other.roundTrips)
}

// Figures gives zero for what was not measured.
func (t *Tally) Figures() Figures {
	seconds := t.played.Seconds()
	return Figures{
		Snapshots:                t.snapshots,
		Delivered:                min(1, per(t.snapshots, seconds*wire.TicksPerSecond)),
		BytesPerClientSecond:     per(t.bytesIn, seconds),
		SentBytesPerClientSecond: per(t.bytesOut, seconds),
		SentPerClientSecond:      per(t.sent, seconds),
		VisibleMean:              per(t.visible, float64(t.gaps.total)),
		BytesPerEntityTick:       per(t.bytesIn, float64(t.visible)*per(t.snapshots, float64(t.gaps.total))),
		GapP50MS:                 t.gaps.percentileMS(50),
		GapP99MS:                 t.gaps.percentileMS(99),
		RoundTripP50MS:           t.roundTrips.percentileMS(50),
		RoundTripP99MS:           t.roundTrips.percentileMS(99),
	}
}

func per(count int64, base float64) float64 {
	if base == 0 {
		return 0
	}
	return math.Round(float64(count)/base*1e4) / 1e4
}

const (
	bucketsPerMS = 10
	// longest is past the time at which a client gives a silent connection up.
	longest = 20 * time.Second
)

// histogram keeps a run of any length in bounded memory.
type histogram struct {
	buckets []int64
	total   int64
}

func (h *histogram) add(took time.Duration) {
	h.put(int(max(0, min(took, longest))*bucketsPerMS/time.Millisecond), 1)
}

func (h *histogram) put(bucket int, count int64) {
	for len(h.buckets) <= bucket {
		h.buckets = append(h.buckets, 0)
	}
	h.buckets[bucket] += count
	h.total += count
}

func (h *histogram) merge(other *histogram) {
	for bucket, count := range other.buckets {
		h.put(bucket, count)
	}
}

func (h *histogram) percentileMS(percent int64) float64 {
	var seen int64
	for bucket, count := range h.buckets {
		if seen += count; seen*100 >= h.total*percent {
			return float64(bucket) / bucketsPerMS
		}
	}
	return 0
}
