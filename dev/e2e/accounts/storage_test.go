package accounts_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// unprivileged keeps a command from running as root, whom no file mode stops.
func unprivileged(command *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		const nobody = 65534
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func TestPlayersJoinAndAreSavedBehindATransactionPooler(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Database: testkit.Database{URL: stack.PooledPostgres(t)}})
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var players sync.WaitGroup
	for range 12 {
		door := client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
		players.Go(func() {
			// The second join needs the first one's last save.
			for range 2 {
				player, err := door.Join(ctx, service.JoinRequest{Level: "lobby"}, client.Options{})
				if err != nil {
					t.Error(err)
					return
				}
				player.Close()
			}
		})
	}
	players.Wait()
	s.Command("accounts", "import", testkit.WriteFile(t, `{"ada": {"Password": "plain"}}`, t.TempDir(), "PlayerIDs.json"))
	s.Command("migrate", "copy", "--to-data", t.TempDir())
	if strings.Contains(s.Log(), `"ERROR"`) {
		t.Error("the server logged an error")
	}
}

func TestAServerThatCannotWriteExitsWithTheCause(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	database := testkit.Postgres(t)
	testkit.Must(t, cli.Run(ctx, nil, []string{"migrate", "up", "--database-url", database}, nil, nil, nil))
	err := cli.Run(ctx, nil, []string{"serve", "--listen", "127.0.0.1:0", "--database-url", database + "&default_transaction_read_only=on"}, nil, nil, nil)
	if err == nil || !strings.Contains(err.Error(), "cannot be written: it is read-only") {
		t.Errorf("on a read-only Postgres, got %v", err)
	}

	binary := filepath.Join(stack.OpenFolder(t), "tickhall")
	testkit.Must(t, exec.CommandContext(ctx, "install", "-m", "755", testkit.Binary(t), binary).Run())
	for mode, want := range map[os.FileMode]string{0o555: "cannot write into the data folder", 0o777: "it is read-only"} {
		data := stack.OpenFolder(t)
		testkit.Must(t, cli.Run(ctx, nil, []string{"migrate", "up", "--data", data}, nil, nil, nil))
		testkit.Must(t, os.Chmod(filepath.Join(data, "tickhall.db"), 0o444))
		testkit.Must(t, os.Chmod(filepath.Join(data, "tickhall.db.lock"), 0o666))
		testkit.Must(t, os.Chmod(data, mode))
		serve := unprivileged(exec.CommandContext(ctx, binary, "serve", "--listen", "127.0.0.1:0", "--data", data))
		serve.Dir = data
		if printed, err := serve.CombinedOutput(); err == nil || !strings.Contains(string(printed), want) {
			t.Errorf("in a folder of mode %o, got %v and:\n%s", mode, err, printed)
		}
		testkit.Must(t, os.Chmod(data, 0o755))
	}
}
