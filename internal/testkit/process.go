package testkit

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Process is a running program whose output a test reads. An event is a printed line that holds a
// JSON object with the key "event". Methods that wait end the test when Patience runs out, so they
// belong on the test's goroutine.
type Process struct {
	tb    testing.TB
	cmd   *exec.Cmd
	stdin io.Writer
	ended chan struct{}
	// patience is the length of one wait.
	patience time.Duration

	mu      sync.Mutex
	lines   []string
	events  map[string][]string
	awaited map[string]int
}

// Start starts cmd and collects its standard output and error. When the test ends, the process is
// killed with its children, and a failed test logs the end of its output.
func Start(tb testing.TB, cmd *exec.Cmd) *Process {
	tb.Helper()
	stdin, err := cmd.StdinPipe()
	Must(tb, err)
	printed, err := cmd.StdoutPipe()
	Must(tb, err)
	cmd.Stderr = cmd.Stdout
	// A server needs it for scripted levels. The test's own value comes later, and so wins.
	cmd.Env = append([]string{"GODOT=" + GodotPath(tb)}, cmd.Environ()...)
	cmd.SysProcAttr = childAttributes()
	Must(tb, cmd.Start())
	p := &Process{
		tb: tb, cmd: cmd, stdin: stdin, ended: make(chan struct{}), patience: Patience,
		events: map[string][]string{}, awaited: map[string]int{},
	}
	go p.collect(printed)
	tb.Cleanup(func() {
		p.Kill()
		if lines := p.Lines(); tb.Failed() {
			tb.Logf("%s printed:\n%s", cmd, strings.Join(lines[max(0, len(lines)-80):], "\n"))
		}
	})
	return p
}

func (p *Process) collect(printed io.Reader) {
	defer close(p.ended)
	lines := bufio.NewScanner(printed)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var header struct {
			Event string `json:"event"`
		}
		isEvent := json.Unmarshal(lines.Bytes(), &header) == nil && header.Event != ""
		line := lines.Text()
		p.mu.Lock()
		p.lines = append(p.lines, line)
		if isEvent {
			p.events[header.Event] = append(p.events[header.Event], line)
		}
		p.mu.Unlock()
	}
	_ = p.cmd.Wait() // Wait reports the exit code.
}

// Await waits for the next event of that name, and decodes it into value unless that is nil.
// Each name has its own queue, so events of other names are not lost meanwhile.
func (p *Process) Await(event string, value any) {
	p.tb.Helper()
	var line string
	p.waitFor("the event "+event, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.awaited[event] == len(p.events[event]) {
			return false
		}
		line = p.events[event][p.awaited[event]]
		p.awaited[event]++
		return true
	})
	if value != nil {
		Must(p.tb, json.Unmarshal([]byte(line), value))
	}
}

// Events returns every event of that name so far, awaited or not.
func Events[T any](p *Process, event string) []T {
	p.tb.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	values := make([]T, len(p.events[event]))
	for i, line := range p.events[event] {
		Must(p.tb, json.Unmarshal([]byte(line), &values[i]))
	}
	return values
}

// AwaitLine returns the first line that holds text, waiting for it if need be.
func (p *Process) AwaitLine(text string) string {
	p.tb.Helper()
	var found string
	p.waitFor(fmt.Sprintf("a line with %q", text), func() bool {
		for _, found = range p.Lines() {
			if strings.Contains(found, text) {
				return true
			}
		}
		return false
	})
	return found
}

func (p *Process) waitFor(what string, condition func() bool) {
	p.tb.Helper()
	within(p.tb, p.patience, what, func() bool {
		p.tb.Helper()
		ended := p.hasEnded()
		met := condition()
		if ended && !met {
			p.tb.Fatalf("the process ended (%s) before %s", p.cmd.ProcessState, what)
		}
		return met
	})
}

// Pid returns the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Lines returns all that the process has printed so far.
func (p *Process) Lines() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clip(p.lines)
}

// Send writes a line to the process' standard input.
func (p *Process) Send(line string) {
	p.tb.Helper()
	_, err := io.WriteString(p.stdin, line+"\n")
	Must(p.tb, err)
}

// Signal sends a signal to the process and its children, unless it has ended.
func (p *Process) Signal(signal syscall.Signal) {
	if !p.hasEnded() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal) // It fails only if they have just ended.
	}
}

// Kill ends the process and its children without warning, and waits until they are gone.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.ended
}

// Wait waits for the process to end, and returns its exit code.
func (p *Process) Wait() int {
	p.tb.Helper()
	return p.WaitUpTo(p.patience)
}

// WaitUpTo is Wait for a process that may take longer than Patience.
func (p *Process) WaitUpTo(limit time.Duration) int {
	p.tb.Helper()
	select {
	case <-p.ended:
	case <-time.After(limit):
		p.tb.Fatalf("the process is still running after %s", limit)
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *Process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}
