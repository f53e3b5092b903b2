//go:build unix

package password

import (
	"syscall"
	"testing"
	"time"
)

// BenchmarkLogin gives the CPU time of the one hash that a login with a password costs.
func BenchmarkLogin(b *testing.B) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	hasher, before := NewHasher(Config{}), used()
	for b.Loop() {
		if _, err := hasher.Hash(b.Context(), "correct horse battery"); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((used()-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
}
