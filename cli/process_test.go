package cli

import (
	"bufio"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/testkit"
)

// pipeListener accepts what is sent to it, so that a server can run on a stepped clock.
type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func TestAnIdleConnectionOutlastsALoadBalancersMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, listener := &process{log: slog.New(slog.DiscardHandler)}, make(pipeListener)
		p.serve(listener, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		defer p.closers[0]()
		near, far := net.Pipe()
		defer near.Close()
		listener <- far
		for range 2 {
			fmt.Fprint(near, "GET / HTTP/1.1\r\nHost: tickhall\r\n\r\n")
			_, err := bufio.NewReader(near).ReadString('\n')
			testkit.Must(t, err)
			time.Sleep(70 * time.Second)
		}
	})
}

func TestHelpIsACommand(t *testing.T) {
	for line, want := range map[string]string{"help": "Commands:", "help accounts ban": "Usage: tickhall accounts ban"} {
		var out strings.Builder
		if err := Run(t.Context(), nil, strings.Fields(line), nil, &out, &out); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s gave %v and:\n%s", line, err, &out)
		}
	}
}
