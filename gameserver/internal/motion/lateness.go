package motion

import "slices"

// lateness remembers how late a client's last payloads came.
type lateness struct {
	samples [64]int32
	count   int
}

func (l *lateness) add(late int64) {
	l.samples[l.count%len(l.samples)] = int32(max(0, min(late, second)))
	l.count++
}

// percentile returns the lateness, in microseconds, that so many in a hundred kept to.
func (l *lateness) percentile(percent int) int64 {
	sorted := l.samples
	kept := sorted[:min(l.count, len(sorted))]
	slices.Sort(kept)
	return int64(sorted[len(kept)*percent/100])
}
