// Package proxy joins a player's socket to a game server, and reads none of its frames. [Trunks] is the
// usual way. A server that takes no trunk gets a [Pair] of connections for each player, which
// costs two small goroutines and twice the packets.
package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/network/trunk"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// OpenTimeout is how long a game server has to take a socket.
	OpenTimeout = 5 * time.Second
	// stallTimeout ends a pair when one side has stopped reading.
	stallTimeout = 30 * time.Second
	// lingerTimeout is how long one side has to finish after the other has.
	lingerTimeout = 2 * time.Second

	smallBuffer = 1 << 10
	largeBuffer = 32 << 10
)

var largeBuffers = sync.Pool{New: func() any { return new([largeBuffer]byte) }}

// Pair is a player's connection and a game server's, both upgraded.
type Pair struct{ player, server net.Conn }

// Open passes r's upgrade on to the game server at address, and its answer
// back. After an error nothing has been written to w. The game server's own refusal is a *fault.Error.
func Open(w http.ResponseWriter, r *http.Request, address *url.URL) (*Pair, error) {
	server, err := dial(r.Context(), address)
	if err != nil {
		return nil, err
	}
	_ = server.SetDeadline(time.Now().Add(OpenTimeout))
	greeting, err := upgrade(server, r, address)
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	player, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	_ = player.SetDeadline(time.Now().Add(OpenTimeout))
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	// A side that fails here fails the copy too, which then ends the pair.
	_, _ = server.Write(early)
	_, _ = player.Write(greeting)
	_, _ = player.SetDeadline(time.Time{}), server.SetDeadline(time.Time{})
	return &Pair{player, server}, nil
}

func dial(ctx context.Context, address *url.URL) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, OpenTimeout)
	defer cancel()
	port := address.Port()
	if port == "" {
		port = address.Scheme
	}
	host := net.JoinHostPort(address.Hostname(), port)
	if address.Scheme == "https" {
		return new(tls.Dialer).DialContext(ctx, "tcp", host)
	}
	return new(net.Dialer).DialContext(ctx, "tcp", host)
}

// upgrade returns the server's 101 and any frames that came with it.
func upgrade(server net.Conn, r *http.Request, address *url.URL) ([]byte, error) {
	request := &http.Request{
		Method: http.MethodGet,
		URL:    &url.URL{Host: address.Host, Path: address.Path, RawQuery: r.URL.RawQuery},
		Header: http.Header{"Connection": {"Upgrade"}, "Upgrade": {"websocket"}},
	}
	for _, name := range []string{"Sec-Websocket-Key", "Sec-Websocket-Version"} {
		request.Header[name] = r.Header[name]
	}
	if err := request.Write(server); err != nil {
		return nil, err
	}
	reader := bufio.NewReaderSize(server, smallBuffer)
	response, err := http.ReadResponse(reader, request) //nolint:bodyclose // The caller closes the connection.
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusSwitchingProtocols {
		if refusal := fault.Read(response.StatusCode, io.LimitReader(response.Body, smallBuffer)); refusal != nil {
			return nil, refusal
		}
		return nil, fmt.Errorf("it answered the upgrade with %s", response.Status)
	}
	frames, _ := reader.Peek(reader.Buffered())
	return fmt.Appendf(nil,
		"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n%s",
		response.Header.Get("Sec-WebSocket-Accept"), frames), nil
}

// Start copies both ways until a side ends or ctx does, and then calls done.
func (p *Pair) Start(ctx context.Context, toServer, toPlayer trunk.Counter, done func()) {
	cut := func() { _, _ = p.player.Close(), p.server.Close() }
	forget := context.AfterFunc(ctx, cut)
	var finished atomic.Int32
	run := func(to, from net.Conn, counter trunk.Counter) {
		forward(to, from, counter)
		if finished.Add(1) == 2 {
			forget()
			cut()
			done()
			return
		}
		// Closing with unread input would reset the connection, and could lose the goodbye.
		if half, can := to.(interface{ CloseWrite() error }); can {
			_ = half.CloseWrite()
		}
		time.AfterFunc(lingerTimeout, cut)
	}
	go run(p.server, p.player, toServer)
	go run(p.player, p.server, toPlayer)
}

// forward is io.Copy without its 32 KiB buffer, or the two file descriptors of its
// kernel pipe, held for every quiet player. The buffer is large only during a burst.
func forward(to, from net.Conn, counter trunk.Counter) {
	small := make([]byte, smallBuffer)
	buffer := small
	for {
		size, readErr := from.Read(buffer)
		if size > 0 {
			_ = to.SetWriteDeadline(time.Now().Add(stallTimeout))
			if _, err := to.Write(buffer[:size]); err != nil {
				return
			}
			counter.Add(float64(size))
		}
		switch {
		case readErr != nil:
			return
		case size == smallBuffer && len(buffer) == smallBuffer:
			large, _ := largeBuffers.Get().(*[largeBuffer]byte)
			buffer = large[:]
		case size < smallBuffer && len(buffer) == largeBuffer:
			largeBuffers.Put((*[largeBuffer]byte)(buffer))
			buffer = small
		}
	}
}
