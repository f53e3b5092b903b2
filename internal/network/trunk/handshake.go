package trunk

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// protocol is what a request for a trunk asks to be upgraded to.
	protocol = "tickhall-trunk/1"
	// maxAnswer bounds the head of the answer to that request.
	maxAnswer = 16 << 10
)

// DeclinedError is the HTTP status of a server that was reached, and did not take a trunk.
type DeclinedError int

func (d DeclinedError) Error() string {
	return fmt.Sprintf("it answered a trunk with the status %d", int(d))
}

// Dial asks the game server at address for a trunk, over a new connection to it. After an error, the caller closes conn.
func Dial(conn net.Conn, address *url.URL, timeout time.Duration) (*Trunk, error) {
	request := &http.Request{
		Method: http.MethodGet, URL: &url.URL{Host: address.Host, Path: path.Join("/", address.Path, "trunk")},
		Header: http.Header{"Connection": {"Upgrade"}, "Upgrade": {protocol}},
	}
	_ = conn.SetDeadline(time.Now().Add(timeout)) // If the connection is closed, the write says so.
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	// One byte at a time, so that no record is taken along with the answer.
	response, err := http.ReadResponse(bufio.NewReader(byteReader{io.LimitReader(conn, maxAnswer)}), request) //nolint:bodyclose // It ends with conn.
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusSwitchingProtocols || response.Header.Get("Upgrade") != protocol {
		return nil, DeclinedError(response.StatusCode)
	}
	return newTrunk(socket.NewTransport(conn, nil), nil), conn.SetDeadline(time.Time{})
}

type byteReader struct{ io.Reader }

func (r byteReader) Read(buffer []byte) (int, error) {
	return r.Reader.Read(buffer[:min(1, len(buffer))])
}

// Accept answers a request for a trunk, or returns why not with nothing written. Each stream is given to
// accept, on a goroutine of its own, which must serve or refuse it. The query is that of the player's URL.
func Accept(w http.ResponseWriter, r *http.Request, accept func(stream *Stream, query string)) (*Trunk, error) {
	if r.Header.Get("Upgrade") != protocol {
		return nil, fault.BadRequest.New("this is where gateways connect, with an upgrade to %s", protocol)
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, errors.Join(errors.New("a trunk needs HTTP/1.1"), err)
	}
	_ = conn.SetDeadline(time.Time{})
	t := newTrunk(socket.NewTransport(conn, nil), accept)
	t.conn.Write([]byte("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: " + protocol + "\r\n\r\n"))
	return t, nil
}
