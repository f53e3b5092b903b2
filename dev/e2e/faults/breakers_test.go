package faults_test

import (
	"bufio"
	"database/sql"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/tickhall/tickhall/internal/testkit"
)

// newLink returns a proxy to an address. Stop cuts it, and Start mends it.
func newLink(t *testing.T, to string) *toxiproxy.Proxy {
	t.Helper()
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	link := toxiproxy.NewProxy(server, "link", testkit.ReserveAddress(t), to)
	testkit.Must(t, link.Start())
	t.Cleanup(link.Stop)
	return link
}

// postgres is a server that one row has to itself, so that it can be stopped.
type postgres struct {
	t         *testing.T
	url, data string
}

func newPostgres(t *testing.T) postgres {
	t.Helper()
	address := testkit.ReserveAddress(t)
	_, port, _ := net.SplitHostPort(address)
	script := exec.Command(testkit.Root("scripts", "run-postgres"), port)
	script.Stderr = os.Stderr
	lifeline, err := script.StdinPipe()
	testkit.Must(t, err)
	printed, err := script.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, script.Start())
	t.Cleanup(func() {
		_ = lifeline.Close()
		_ = script.Wait()
	})
	_, err = bufio.NewReader(printed).ReadString('\n')
	testkit.Must(t, err)

	p := postgres{t: t, url: "postgres://tickhall@" + address + "/postgres?sslmode=disable"}
	db, err := sql.Open("pgx", p.url)
	testkit.Must(t, err)
	testkit.Must(t, db.QueryRow("SHOW data_directory").Scan(&p.data))
	testkit.Must(t, db.Close())
	return p
}

// crash stops the server with no checkpoint, so that start has to replay its log.
func (p postgres) crash() { p.control("stop", "-m", "immediate") }

func (p postgres) start() { p.control("start", "-l", filepath.Join(p.data, "log")) }

func (p postgres) control(args ...string) {
	p.t.Helper()
	command := exec.Command(testkit.PostgresProgram(p.t, "pg_ctl"), append(args, "-D", p.data)...)
	command.Dir = p.data
	if os.Geteuid() == 0 {
		folder, err := os.Stat(p.data)
		testkit.Must(p.t, err)
		if owner, ok := folder.Sys().(*syscall.Stat_t); ok {
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		}
	}
	if printed, err := command.CombinedOutput(); err != nil {
		p.t.Fatalf("%s: %v\n%s", command, err, printed)
	}
}
