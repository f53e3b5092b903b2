package session_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	goodTicket = "good"
	// slowTicket is verified for as long as its client stays.
	slowTicket = "slow"
	maxMessage = 64 << 10
)

// rig is a hub whose room is played by the test.
type rig struct {
	t        testing.TB
	hub      *session.Hub
	url      string
	dialer   *websocket.Dialer
	clock    session.Clock
	metrics  *prometheus.Registry
	admitted chan *session.Session
	batched  bool
	// trunks is nil unless the sockets come through a gateway.
	trunks     *httptest.Server
	lastTrunk  atomic.Pointer[net.Conn]
	trunksMade atomic.Int32
}

// onEveryTransport runs a test over each way in which a socket is read and written.
func onEveryTransport(t *testing.T, test func(t *testing.T, r *rig)) {
	t.Helper()
	for _, transport := range []string{"tcp", "batched", "tls", "batched tls", "trunk", "batched tls trunk"} {
		t.Run(transport, func(t *testing.T) { test(t, newRig(t, transport, nil)) })
	}
}

// onFakeTime runs a test over pipes, on a clock that jumps whenever all is idle.
func onFakeTime(t *testing.T, test func(t *testing.T, r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, newRig(t, "pipe", nil)) })
}

func newRig(tb testing.TB, transport string, adjust func(*session.Config)) *rig {
	tb.Helper()
	r := &rig{
		t: tb, clock: session.NewClock(), metrics: prometheus.NewRegistry(), admitted: make(chan *session.Session, 1),
		dialer: &websocket.Dialer{}, batched: strings.Contains(transport, "batched") && runtime.GOOS == "linux",
	}
	config := session.Config{
		Admit: r.admit, Clock: r.clock, Logger: slog.New(slog.DiscardHandler), Metrics: r.metrics,
		Rates:      session.Rates{MaxMessage: maxMessage, Messages: 200, Bytes: 64 << 10, Burst: 5 * time.Second},
		MaxPlayers: 2000, MaxSockets: 2000, MaxQueue: 16 << 20, BatchFrom: 1 << 20,
		TicketTimeout: time.Hour, SilenceTimeout: time.Hour, StallTimeout: time.Hour, Grace: time.Hour,
	}
	server := &httptest.Server{Config: &http.Server{ReadHeaderTimeout: testkit.Patience}}
	if transport == "pipe" {
		config.TicketTimeout, config.SilenceTimeout = 5*time.Second, 8*time.Second
		config.StallTimeout, config.Grace = 30*time.Second, 30*time.Second
		listener := pipes(make(chan net.Conn))
		server.Listener, r.dialer.NetDial = listener, listener.dial
	} else {
		server = httptest.NewUnstartedServer(nil)
	}
	if r.batched {
		config.BatchFrom = 1
	}
	if adjust != nil {
		adjust(&config)
	}
	r.hub = session.NewHub(config)
	server.Config.Handler = r.hub
	if strings.Contains(transport, "trunk") {
		server.Config.Handler = r.behindGateway()
	}
	switch {
	case transport == "tls":
		server.StartTLS()
		r.dialer.TLSClientConfig = &tls.Config{InsecureSkipVerify: true} // The test made this server.
	case strings.Contains(transport, "tls"):
		r.startTLS(server)
	default:
		server.Start()
	}
	if r.url = server.URL; r.trunks != nil {
		r.url += "/play/hub"
	}
	tb.Cleanup(func() {
		r.hub.Close(fault.ShuttingDown.New("the test is over"))
		server.Close()
	})
	return r
}

type pipes chan net.Conn

func (p pipes) dial(string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error {
	select {
	case <-p:
	default:
		close(p)
	}
	return nil
}

func (pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }

func (r *rig) admit(ctx context.Context, ticket session.Ticket, conn *session.Session) error {
	switch ticket.Secret {
	case goodTicket:
		r.admitted <- conn
		return nil
	case slowTicket:
		<-ctx.Done()
		return ctx.Err()
	default:
		return fault.BadTicket.New("the ticket is not known")
	}
}

func (r *rig) metric(name string) (sum float64) {
	families, err := r.metrics.Gather()
	if err != nil {
		r.t.Fatal(err)
	}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if family.GetName() == name {
				sum += metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
			}
		}
	}
	return sum
}

// peer is a client that does only what the test tells it to.
type peer struct {
	t       testing.TB
	conn    *websocket.Conn
	rest    []byte
	welcome wire.Welcome
}

func (r *rig) dial() *peer { return r.dialURL(client.SocketURL(r.url)) }

func (r *rig) dialURL(url string) *peer {
	r.t.Helper()
	conn, response, err := r.dialer.Dial(url, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	_ = response.Body.Close()
	r.t.Cleanup(func() { _ = conn.NetConn().Close() })
	return &peer{t: r.t, conn: conn}
}

var lobby = wire.Welcome{Tick: 100, Dimensions: 2, Level: "lobby"}

// seat returns both ends of a session that has had its WELCOME.
func (r *rig) seat() (*peer, *session.Session) {
	r.t.Helper()
	p := r.dial()
	p.send(wire.AppendTicket(nil, goodTicket, 1))
	conn := <-r.admitted
	r.welcome(p, conn)
	return p, conn
}

func (r *rig) welcome(p *peer, conn *session.Session) {
	r.t.Helper()
	conn.Welcome(lobby)
	p.welcome = *p.expect(wire.ServerWelcome).Welcome
	if r.batched {
		// A socket changes hands after its next read, so the second pong comes from the batch.
		p.sync()
		p.sync()
		if r.batchedSockets() == 0 {
			r.t.Fatal("the socket is not read in a batch")
		}
	}
}

// resume takes a session over on a new socket, as a room would have it.
func (r *rig) resume(old *peer, conn *session.Session, received int64) *peer {
	r.t.Helper()
	p := r.dial()
	p.send(wire.AppendResume(nil, old.welcome.Resume, received))
	expectInput(r.t, conn, seat.Resumed)
	r.welcome(p, conn)
	return p
}

func (p *peer) send(frame []byte) {
	p.t.Helper()
	if err := p.conn.WriteMessage(websocket.BinaryMessage, frame); err != nil {
		p.t.Fatal(err)
	}
}

func (p *peer) next() (record wire.ServerRecord, err error) {
	if len(p.rest) == 0 {
		_ = p.conn.SetReadDeadline(time.Now().Add(testkit.Patience))
		if _, p.rest, err = p.conn.ReadMessage(); err != nil {
			return record, err
		}
	}
	p.rest, err = wire.DecodeServer(p.rest, wire.Flat, &record)
	return record, err
}

// expect fails unless the very next record has the type.
func (p *peer) expect(wanted wire.ServerType) wire.ServerRecord {
	p.t.Helper()
	record, err := p.next()
	if err != nil || record.Type != wanted {
		p.t.Fatalf("got a record of type %d (goodbye: %v, error: %v), want type %d", record.Type, record.Goodbye, err, wanted)
	}
	return record
}

// sync returns once the server has taken all that was sent, and shows that it sent nothing more.
func (p *peer) sync() {
	p.t.Helper()
	p.send(wire.AppendPing(nil, 0, 0))
	p.expect(wire.ServerPong)
}

func (p *peer) expectGoodbye(wanted fault.Kind) (message string) {
	p.t.Helper()
	why := p.expect(wire.ServerGoodbye).Goodbye
	if why.Code != wanted.Code {
		p.t.Fatalf("the goodbye is %v, want %s", why, wanted.Code)
	}
	return why.Message
}

func (p *peer) expectClose(status int, reason string) {
	p.t.Helper()
	_, err := p.next()
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Code != status || closed.Text != reason {
		p.t.Fatalf("the socket ended with %v, want %d %q", err, status, reason)
	}
}

func (p *peer) expectNote(number int64, body []byte) {
	p.t.Helper()
	if got := p.expect(wire.ServerMessage).Message; got.Number != number || !bytes.Equal(got.Body, body) {
		p.t.Fatalf("got message %d with %.20q, want %d with %.20q", got.Number, got.Body, number, body)
	}
}

func note(number int64, body string) []byte {
	return wire.AppendMessage(nil, wire.Message{Number: number, Name: "n", Body: []byte(body)})
}

func expectInput(tb testing.TB, conn *session.Session, kind seat.InputKind) *seat.Input {
	tb.Helper()
	var input *seat.Input
	testkit.Eventually(tb, "an input reaches the room", func() bool {
		input = conn.Next()
		return input != nil
	})
	if input.Kind != kind {
		tb.Fatalf("the room got %+v, want the kind %d", input, kind)
	}
	return input
}

func expectNoInput(tb testing.TB, conn *session.Session) {
	tb.Helper()
	if input := conn.Next(); input != nil {
		tb.Fatalf("the room got %+v, want nothing", input)
	}
}

// tick does for one player what a room does each tick, and reports whether a snapshot went out.
func tick(conn *session.Session, number int64) bool {
	if conn.Behind() {
		conn.Flush(number, nil)
		return false
	}
	conn.Flush(number, wire.AppendTick(nil, number))
	return true
}

// pass moves the fake clock, and lets all that falls due happen.
func pass(span time.Duration) {
	<-time.After(span)
	synctest.Wait()
}
