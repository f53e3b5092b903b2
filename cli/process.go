package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	// headerTimeout ends a client that connects and says nothing.
	headerTimeout = 10 * time.Second
	// idleTimeout outlasts the 60 s of common load balancers, which would else send a request down a connection just as it closes.
	idleTimeout = 2 * time.Minute
	// requestGrace is how long running requests get at shutdown. Docker allows 10 s in all.
	requestGrace = 8 * time.Second
)

// processFlags say how a service can be watched.
type processFlags struct {
	AdminListen string `placeholder:"ADDR" help:"Serve /metrics, /debug/pprof and, with serve or authserver, the admin console here, as in 127.0.0.1:1912. Keep it off the internet."`
	LogFormat   string `enum:"text,json" default:"text" help:"Format of the log: text or json."`
	LogLevel    string `enum:"debug,info,warn,error" default:"info" help:"Lowest level to log: debug, info, warn or error."`
}

// process is what every serving command has: a log, metrics and listeners.
type process struct {
	log     *slog.Logger
	metrics *prometheus.Registry
	// admin holds the routes of the admin listener.
	admin *http.ServeMux

	failed  chan error
	closers []func()
}

// run opens a process, lets start set it up, and waits until ctx ends or a part
// fails. It then stops the parts, the last one first.
func (f processFlags) run(ctx context.Context, stderr io.Writer, start func(*process) error) error {
	p := &process{log: f.logger(stderr), metrics: prometheus.NewRegistry(), admin: http.NewServeMux(), failed: make(chan error, 1)}
	err := p.openAdmin(f.AdminListen)
	if err == nil {
		err = start(p)
	}
	if err == nil {
		select {
		case <-ctx.Done():
			p.log.Info("stopping; signal again to wait for no match")
		case err = <-p.failed:
		}
	}
	for _, step := range slices.Backward(p.closers) {
		step()
	}
	if err != nil && (ctx.Err() == nil || !errors.Is(err, context.Canceled)) {
		return err
	}
	select {
	case err := <-p.failed:
		return err
	default:
		p.log.Info("stopped")
		return nil
	}
}

func (f processFlags) logger(to io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The flag's enum has checked it.
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

func (p *process) openAdmin(address string) error {
	if address == "" {
		return nil
	}
	listener, err := p.listen("--admin-listen", address)
	if err != nil {
		return err
	}
	p.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	p.admin.Handle("GET /metrics", promhttp.HandlerFor(p.metrics, promhttp.HandlerOpts{}))
	// The profile "cmdline" is left out, as a secret may be among the arguments.
	p.admin.HandleFunc("GET /debug/pprof/", pprof.Index)
	p.admin.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	p.admin.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	p.serve(listener, p.admin)
	p.log.Info("admin listener is open", "url", "http://"+listener.Addr().String())
	return nil
}

// onStop adds a step to the shutdown, before all that were added earlier.
func (p *process) onStop(step func()) { p.closers = append(p.closers, step) }

// fail ends the process with err, unless that is nil or another failure came first.
func (p *process) fail(err error) {
	if err == nil {
		return
	}
	select {
	case p.failed <- err:
	default:
	}
}

// background runs work until its turn in the shutdown, and waits for it then.
func (p *process) background(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	p.onStop(func() {
		cancel()
		running.Wait()
	})
}

func (p *process) serve(listener net.Listener, handler http.Handler) {
	p.serveCounting(listener, handler, nil)
}

func (p *process) serveCounting(listener net.Listener, handler http.Handler, count func(net.Conn, http.ConnState)) {
	server := &http.Server{
		Handler: handler, ConnState: count, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(httpErrors{p.log.Handler()}, slog.LevelError),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			p.fail(fmt.Errorf("serving on %s: %w", listener.Addr(), err))
		}
	}()
	p.onStop(func() {
		ctx, cancel := context.WithTimeout(context.Background(), requestGrace)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	})
}

// httpErrors logs failed TLS handshakes at the debug level, as any stranger can cause them.
type httpErrors struct{ slog.Handler }

func (h httpErrors) Handle(ctx context.Context, record slog.Record) error {
	if strings.HasPrefix(record.Message, "http: TLS handshake error") {
		if record.Level = slog.LevelDebug; !h.Enabled(ctx, record.Level) {
			return nil
		}
	}
	return h.Handler.Handle(ctx, record)
}
