package stack

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// OpenFolder returns a folder that every user may read.
func OpenFolder(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	testkit.Must(tb, os.Chmod(filepath.Dir(dir), 0o755))
	testkit.Must(tb, os.Chmod(dir, 0o755))
	return dir
}

// PooledPostgres returns the URL of a new database behind PgBouncer, which gives each transaction
// the next of three sessions and knows nothing of prepared statements.
func PooledPostgres(tb testing.TB) string {
	tb.Helper()
	direct, err := url.Parse(testkit.Postgres(tb))
	testkit.Must(tb, err)
	address := testkit.ReserveAddress(tb)
	_, port, _ := net.SplitHostPort(address)
	config := filepath.Join(OpenFolder(tb), "pgbouncer.ini")
	testkit.Must(tb, os.WriteFile(config, fmt.Appendf(nil, `[databases]
* = host=127.0.0.1 port=%s user=tickhall
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`, direct.Port(), port), 0o644))
	command := exec.Command("/usr/sbin/pgbouncer", config)
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--user", "nobody") // It refuses to run as root.
	}
	testkit.Start(tb, command).AwaitLine("process up")
	direct.Host = address
	return direct.String()
}
