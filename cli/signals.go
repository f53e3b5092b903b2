package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

type impatienceKey struct{}

// untilSignal returns a context that the first SIGTERM or Ctrl+C ends. A second
// one ends its impatience, and a third kills the process.
func untilSignal() context.Context {
	impatient, hurry := context.WithCancel(context.Background())
	ctx, stop := context.WithCancel(context.WithValue(context.Background(), impatienceKey{}, impatient))
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		stop()
		<-signals
		hurry()
		signal.Stop(signals)
	}()
	return ctx
}

// impatience returns a context that ends when the operator asks a second time to stop.
func impatience(ctx context.Context) context.Context {
	if impatient, ok := ctx.Value(impatienceKey{}).(context.Context); ok {
		return impatient
	}
	return context.Background()
}
