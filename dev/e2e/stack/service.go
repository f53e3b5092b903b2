package stack

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Service is one serving command. It keeps its Address over restarts. Its
// methods end the test when they fail, so they belong on the test's goroutine.
type Service struct {
	// Address is its host and port. URL adds the scheme.
	Address, URL string
	// AdminURL is that of its admin listener in this run.
	AdminURL string
	// Process is the present run, or nil for a service in this process.
	Process *testkit.Process

	stack     *Stack
	inProcess bool
	args      []string
	runs      []*run
}

// run is one life of a service.
type run struct {
	log   func() string
	stop  func()
	ended chan struct{}
	// failure is why it ended, if that was not a clean stop. Read it after ended closes.
	failure error
}

func (s *Stack) start(inProcess bool, args ...[]string) *Service {
	s.tb.Helper()
	service := &Service{stack: s, inProcess: inProcess, args: slices.Concat(args...)}
	s.services = append(s.services, service)
	service.Start()
	return service
}

// Start starts a service that was stopped or killed, and waits until it listens.
func (s *Service) Start() {
	tb := s.stack.tb
	tb.Helper()
	if s.Address == "" {
		s.Address = testkit.ReserveAddress(tb)
	}
	r := s.launch(slices.Concat(s.args[:1],
		[]string{"--listen", s.Address, "--admin-listen", "127.0.0.1:0", "--log-format", "json", "--log-level", "debug"}, s.args[1:]))
	testkit.Eventually(tb, s.args[0]+" to listen", func() bool { return r.hasEnded() || r.loggedURL("listening") != "" })
	if r.hasEnded() {
		tb.Fatalf("%s did not start: %v", s.args[0], r.failure)
	}
	s.URL, s.AdminURL = r.loggedURL("listening"), r.loggedURL("admin listener is open")
	// The test's own flags may name another address.
	_, s.Address, _ = strings.Cut(s.URL, "://")
}

// Stop sends SIGTERM, waits for the end, and fails the test unless that is clean.
func (s *Service) Stop() {
	s.stack.tb.Helper()
	s.BeginStop()
	s.Wait()
}

// BeginStop sends SIGTERM and returns at once, so that a test can watch a drain.
func (s *Service) BeginStop() { s.present().stop() }

// Wait waits for the end that BeginStop asked for, and fails the test unless it is clean.
func (s *Service) Wait() {
	tb := s.stack.tb
	tb.Helper()
	r := s.present()
	testkit.Eventually(tb, s.args[0]+" to stop", r.hasEnded)
	if r.failure != nil {
		tb.Fatalf("%s did not stop cleanly: %v", s.args[0], r.failure)
	}
}

// Kill ends a process with no warning.
func (s *Service) Kill() {
	s.stack.tb.Helper()
	if s.inProcess {
		s.stack.tb.Fatal("only a process can be killed; use ServeProcess, or Split with no Game")
	}
	s.Process.Kill()
}

// Restart is Stop and Start.
func (s *Service) Restart() {
	s.stack.tb.Helper()
	s.Stop()
	s.Start()
}

// Log returns what all its runs have logged, as lines of JSON.
func (s *Service) Log() string {
	var all strings.Builder
	for _, r := range s.runs {
		all.WriteString(r.log())
	}
	return all.String()
}

func (s *Service) present() *run { return s.runs[len(s.runs)-1] }

func (s *Service) launch(args []string) *run {
	r := &run{ended: make(chan struct{})}
	s.runs = append(s.runs, r)
	if s.inProcess {
		s.launchHere(r, args)
		return r
	}
	binary := s.stack.options.Binary
	if binary == "" {
		binary = testkit.Binary(s.stack.tb)
	}
	process := testkit.Start(s.stack.tb, exec.Command(binary, args...))
	s.Process = process
	r.log = func() string { return strings.Join(process.Lines(), "\n") + "\n" }
	r.stop = func() { process.Signal(syscall.SIGTERM) }
	go func() {
		defer close(r.ended)
		if code := process.WaitUpTo(math.MaxInt64); code != 0 {
			r.failure = fmt.Errorf("exit code %d", code)
		}
	}()
	return r
}

func (s *Service) launchHere(r *run, args []string) {
	tb := s.stack.tb
	ctx, cancel := context.WithCancel(context.Background())
	output := &sharedText{}
	r.log, r.stop = output.String, cancel
	go func() {
		defer close(r.ended)
		if r.failure = cli.Run(ctx, s.stack.options.Game, args, nil, output, output); r.failure != nil {
			fmt.Fprintln(output, r.failure)
		}
	}()
	tb.Cleanup(func() {
		cancel()
		defer func() {
			if lines := strings.Split(r.log(), "\n"); tb.Failed() {
				tb.Logf("%s logged:\n%s", args[0], strings.Join(lines[max(0, len(lines)-80):], "\n"))
			}
		}()
		testkit.Eventually(tb, args[0]+" to stop", r.hasEnded)
	})
}

func (r *run) hasEnded() bool {
	select {
	case <-r.ended:
		return true
	default:
		return false
	}
}

func (r *run) loggedURL(message string) string {
	for line := range strings.Lines(r.log()) {
		var record struct {
			Message string `json:"msg"`
			URL     string `json:"url"`
		}
		if json.Unmarshal([]byte(line), &record) == nil && record.Message == message {
			return record.URL
		}
	}
	return ""
}

type sharedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *sharedText) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *sharedText) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
