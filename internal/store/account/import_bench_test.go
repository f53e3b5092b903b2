package account_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

// hashedAccounts makes an account file whose names are in no order, as players' are.
func hashedAccounts(count int) []byte {
	file := []byte("{")
	for i := range count {
		sum := sha256.Sum256(fmt.Append(nil, i))
		file = fmt.Appendf(file, "\"%x%d\": {\"Password\": \"%x\", \"Salt\": \"%x\"},\n", sum[:3], i, sum, sha256.Sum256(sum[:]))
	}
	return append(file, '}')
}

// BenchmarkImport imports 10,000, 100,000 and 1,000,000 accounts into new
// databases, and reports each time and its ratio to the one before.
func BenchmarkImport(b *testing.B) {
	for _, kind := range []string{"sqlite", "postgres"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				var previous time.Duration
				for _, count := range []int{10_000, 100_000, 1_000_000} {
					took := timeImport(b, kind, count)
					b.ReportMetric(took.Seconds(), fmt.Sprintf("s/%d", count))
					if previous > 0 {
						b.ReportMetric(float64(took)/float64(previous), fmt.Sprintf("ratio/%d", count))
					}
					previous = took
				}
			}
		})
	}
}

func timeImport(b *testing.B, kind string, count int) time.Duration {
	at := database.Location{Dir: b.TempDir()}
	if kind == "postgres" {
		at.URL = testkit.Postgres(b)
	}
	store, file := account.NewStore(dbtest.Migrated(b, at), account.Config{}), hashedAccounts(count)
	start := time.Now()
	report, err := store.Import(b.Context(), bytes.NewReader(file), account.ImportOptions{})
	if err != nil || report.Imported != count {
		b.Fatalf("imported %d of %d: %v", report.Imported, count, err)
	}
	return time.Since(start)
}
