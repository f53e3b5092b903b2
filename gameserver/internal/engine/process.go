package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/godot"
)

// exitWait is how long after its sockets have closed a process may still be there.
const exitWait = 2 * time.Second

var errClosed = errors.New("the server ended Godot")

// Process is one headless Godot. Any goroutine may call its methods.
type Process struct {
	// Conn leads to the room's runtime in Godot. It closes when the process ends.
	Conn net.Conn

	game     game
	pid      int
	life     context.Context
	kill     context.CancelCauseFunc
	stdin    io.Writer
	stderr   tail
	control  net.Conn
	debugger *debugger
	reports  reports
	// asking makes sure that one question at a time waits for answers.
	asking  sync.Mutex
	answers chan any
	hasQuit atomic.Bool
	// err is set once ended is closed.
	ended chan struct{}
	err   error
}

// Close kills the process, and waits until it is gone.
func (p *Process) Close() {
	p.kill(errClosed)
	<-p.ended
}

// Err says why the process ended. Call it once Conn has failed: it waits a moment for the end, and is nil if none comes.
func (p *Process) Err() error {
	select {
	case <-p.ended:
		return p.err
	case <-time.After(exitWait):
		return nil
	}
}

// WasClosed reports whether the server has ended the process, or is ending it.
func (p *Process) WasClosed() bool { return errors.Is(context.Cause(p.life), errClosed) }

// Paused reports whether a developer holds the process at a breakpoint.
func (p *Process) Paused() bool { return p.debugger.paused() }

// Done is closed once the process is gone.
func (p *Process) Done() <-chan struct{} { return p.ended }

// Where interrupts a script that is stuck, and returns its place, as in "res://town.gd:9 in spin".
// It returns "" if no script answers soon, as when one waits inside the engine.
func (p *Process) Where() string { return p.debugger.where() }

func (p *Process) readControl() {
	for buffered := bufio.NewReader(p.control); ; {
		received, err := readMessage(buffered)
		if err != nil {
			return
		}
		switch data := received.data(); received.name() {
		case "report":
			p.reports.add(report{field[string](data, 0), field[string](data, 1), field[string](data, 2), field[int64](data, 3)})
		case "ready", "answer":
			select {
			case p.answers <- field[any](data, 0):
			default:
			}
		case "quit":
			p.hasQuit.Store(true)
		}
	}
}

// await returns the next answer. A process that does not give it in time is of no further use, and is killed.
func await[T any](ctx context.Context, p *Process) (answer T, err error) {
	select {
	case received := <-p.answers:
		answer, _ = received.(T)
		return answer, nil
	case <-ctx.Done():
		p.kill(context.Cause(ctx))
	case <-p.ended:
	}
	<-p.ended
	return answer, p.err
}

// order tells main.gd to do something with a resource, and returns its answer.
func order[T any](ctx context.Context, p *Process, action, path string) (T, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout,
		fmt.Errorf("%s did not load within %v; look for an endless loop in an _init or a static variable", path, startTimeout))
	defer cancel()
	p.asking.Lock()
	defer p.asking.Unlock()
	_ = newMessage(action, 0, path).writeTo(p.control) // If Godot has ended, await says why.
	return await[T](ctx, p)
}

// load has Godot load a scene or a script, and fails if that or an autoload does not parse.
func (p *Process) load(ctx context.Context, path string) error {
	loaded, err := order[bool](ctx, p, "load", path)
	if err != nil {
		return err
	}
	if broken, found := p.reports.first(parseError); found {
		return fmt.Errorf("%s:%d does not parse: %s; mend it and save it", broken.file, broken.line, broken.text)
	}
	if loaded {
		return nil
	}
	if complaint, found := p.reports.first(runError); found {
		return fmt.Errorf("%s cannot be loaded: %s; open it in the editor and mend what that reports", path, complaint.text)
	}
	return fmt.Errorf("%s has no %s; %s", p.game, path, p.game.levelFix())
}

// hasLoaded reports whether the process uses the resource at a res:// path.
func (p *Process) hasLoaded(ctx context.Context, path string) bool {
	p.asking.Lock()
	defer p.asking.Unlock()
	_, _ = fmt.Fprintln(p.stdin, path) // If Godot has ended, await says so.
	loaded, _ := await[bool](ctx, p)
	return loaded
}

// explain says why the process ended, given the result of waiting for it.
func (p *Process) explain(exit error) error {
	switch {
	case p.hasQuit.Load():
		return errors.New("a script called get_tree().quit(), which ends the room's Godot; close the room instead")
	case exit != nil && exit.Error() == "signal: killed":
		return errors.New("something killed Godot; if the system ran out of memory, lower --max-godots")
	case exit == nil:
		return fmt.Errorf("the process exited%s", godot.Complaints(p.stderr.String()))
	default:
		return fmt.Errorf("the process ended (%w)%s", exit, godot.Complaints(p.stderr.String()))
	}
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

const tailSize = 4 << 10

func (t *tail) Write(written []byte) (int, error) {
	t.kept = append(t.kept, written...)
	t.kept = t.kept[max(0, len(t.kept)-tailSize):]
	return len(written), nil
}

func (t *tail) String() string { return string(t.kept) }
