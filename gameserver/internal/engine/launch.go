package engine

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/godot"
	"github.com/tickhall/tickhall/internal/network/socket"
)

const (
	entryScript = "res://addons/tickhall/process/main.gd"
	// startTimeout bounds Godot's start, and the loading of one scene.
	startTimeout = time.Minute

	controlRole  = "tickhall:control"
	debuggerRole = "tickhall:debugger"
	bridgeRole   = "tickhall:bridge"
)

var roles = []string{controlRole, debuggerRole, bridgeRole}

// launch starts Godot on a game, and returns once that waits for a scene. The process is killed when life ends.
func launch(life context.Context, executable string, game game) (*Process, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen for Godot on the loopback address: %w", err)
	}
	defer listener.Close()
	p, err := start(life, executable, game, listener.Addr().String())
	if err != nil {
		return nil, fmt.Errorf("cannot start Godot: %w", err)
	}
	defer time.AfterFunc(startTimeout, func() {
		p.kill(fmt.Errorf("the room's Godot did not start within %v; look for an autoload that blocks", startTimeout))
	}).Stop()

	token := rand.Text()
	_, _ = fmt.Fprintln(p.stdin, listener.Addr().(*net.TCPAddr).Port, token) // If Godot has ended, p says why.
	connections := acceptRoles(p.life, listener, token)
	if len(connections) < len(roles) {
		if <-p.ended; game.isPack && life.Err() == nil {
			return nil, fmt.Errorf("%s does not start; %s, with no newer a Godot than the server's: %w", game, packFix, p.err)
		}
		return nil, p.err
	}
	p.Conn, p.control, p.debugger = socket.Quiet(connections[bridgeRole]), connections[controlRole], newDebugger(connections[debuggerRole], p.kill)
	go p.debugger.serve()
	go p.readControl()

	addon, err := await[string](life, p)
	if err == nil && addon != version.Number {
		err = fmt.Errorf("%s has version %s of the add-on, and this server is %s; %s", game, addon, version.Number, game.addonFix())
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func start(life context.Context, executable string, game game, address string) (*Process, error) {
	p := &Process{game: game, ended: make(chan struct{}), answers: make(chan any, 1)}
	p.life, p.kill = context.WithCancelCause(life)
	cmd := godot.Command(p.life, executable, slices.Concat(game.flags(), []string{
		"--headless", "--no-header", "--fixed-fps", "60", "--script", entryScript,
		"--remote-debug", "tcp://" + address, "--ignore-error-breaks", "--", "--tickhall-room",
	})...)
	cmd.Stderr = &p.stderr
	var err error
	var exited <-chan error
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		exited, err = godot.Start(cmd)
	}
	if err != nil {
		p.kill(err)
		return nil, err
	}
	p.pid = cmd.Process.Pid
	go func() {
		defer close(p.ended)
		p.kill(p.explain(<-exited))
		p.err = context.Cause(p.life)
	}()
	return p, nil
}

// acceptRoles returns a connection for each role, or fewer if life ends. Anyone on the machine can
// connect, so a connection counts only once it has shown the token. All are closed when life ends.
func acceptRoles(life context.Context, listener net.Listener, token string) map[string]net.Conn {
	accepting, stop := context.WithCancel(life)
	defer stop()
	context.AfterFunc(accepting, func() { _ = listener.Close() })
	var (
		greeting    sync.WaitGroup
		mu          sync.Mutex
		connections = map[string]net.Conn{}
	)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			greeting.Wait()
			return connections
		} else if err != nil {
			time.Sleep(10 * time.Millisecond) // The process may be out of descriptors for a moment.
			continue
		}
		keep := context.AfterFunc(accepting, func() { _ = conn.Close() })
		greeting.Go(func() {
			role := readRole(conn, token)
			if role == "" || !keep() {
				_ = conn.Close()
				return
			}
			context.AfterFunc(life, func() { _ = conn.Close() })
			mu.Lock()
			defer mu.Unlock()
			if connections[role] = conn; len(connections) == len(roles) {
				stop()
			}
		})
	}
}

// readRole returns "" for a stranger. Godot's debugger says things of its own before the greeting.
func readRole(conn net.Conn, token string) string {
	for {
		received, err := readMessage(conn)
		if err != nil {
			return ""
		}
		if role := received.name(); slices.Contains(roles, role) {
			if subtle.ConstantTimeCompare([]byte(field[string](received.data(), 0)), []byte(token)) != 1 {
				return ""
			}
			return role
		}
	}
}
