package accounts_test

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// BenchmarkAccountsMemory reports the most memory that importing and listing take, and fails over 200 MiB.
func BenchmarkAccountsMemory(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			file := writeAccounts(b, count)
			for b.Loop() {
				data := []string{"--data", b.TempDir()}
				for _, step := range [][]string{{"import", "import", file}, {"again", "import", file}, {"list", "list"}, {"json", "list", "--json"}} {
					command := exec.CommandContext(b.Context(), testkit.Binary(b), slices.Concat([]string{"accounts"}, step[1:], data)...)
					testkit.Must(b, command.Run())
					peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
					b.ReportMetric(peak, "MiB/"+step[0])
					b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), "cpu-s/"+step[0])
					if peak > 200 {
						b.Errorf("%s took %.0f MiB", step[0], peak)
					}
				}
			}
		})
	}
}

func writeAccounts(b *testing.B, count int) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "PlayerIDs.json"))
	testkit.Must(b, err)
	out := bufio.NewWriter(file)
	fmt.Fprint(out, "{")
	for i := range count {
		sum := sha256.Sum256(fmt.Append(nil, i))
		fmt.Fprintf(out, "\"%x%d\": {\"Password\": \"%x\", \"Salt\": \"%x\"},\n", sum[:3], i, sum, sha256.Sum256(sum[:]))
	}
	fmt.Fprint(out, "}")
	testkit.Must(b, out.Flush())
	testkit.Must(b, file.Close())
	return file.Name()
}
