package testkit

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Database says where a test's data lives, as the flags --database-url and --data do.
type Database struct {
	// URL names an empty Postgres database. It is empty for SQLite.
	URL string
	// Dir is an empty folder, in which SQLite keeps its file.
	Dir string
}

// EachDatabase runs test twice, as the subtests "sqlite" and "postgres".
func EachDatabase(t *testing.T, test func(t *testing.T, db Database)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, Database{Dir: t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, Database{URL: Postgres(t), Dir: t.TempDir()}) })
}

// Postgres returns the URL of a new, empty database, which is dropped when the test ends. The
// tests of one package share a server, which starts on first use. Call it outside a synctest bubble.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server, err := sharedPostgres()
	Must(tb, err)
	name := fmt.Sprintf("test_%d", server.databases.Add(1))
	Must(tb, server.execute("CREATE DATABASE "+name))
	tb.Cleanup(func() { Must(tb, server.execute("DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")) })
	return server.url(name)
}

// PostgresProgram returns the path of a program that comes with the server, such as pg_dump.
func PostgresProgram(tb testing.TB, name string) string {
	tb.Helper()
	dir, err := output(Root("scripts", "find-postgres"))
	Must(tb, err)
	return filepath.Join(dir, name)
}

type postgresServer struct {
	address   string
	databases atomic.Int64
	// lifeline is the script's standard input. It closes when this process ends, however it ends.
	lifeline io.Closer
}

var sharedPostgres = sync.OnceValues(startPostgres)

func startPostgres() (*postgresServer, error) {
	address, _, err := reserveAddress() // It is held until this process ends.
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(address)
	cmd := exec.Command(Root("scripts", "run-postgres"), port)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C must not cut its clean-up short.
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	printed, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	var log bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(printed, &log)); lines.Scan(); {
		if lines.Text() == "ready" {
			return &postgresServer{address: address, lifeline: lifeline}, nil
		}
	}
	return nil, fmt.Errorf("starting Postgres: %w\n%s", cmd.Wait(), &log)
}

func (s *postgresServer) url(database string) string {
	return "postgres://tickhall@" + s.address + "/" + database + "?sslmode=disable"
}

func (s *postgresServer) execute(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}
