package service

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// callTimeout ends a call whose context has no deadline. It is under the add-on's, so that a player hears the cause.
	callTimeout = 25 * time.Second
	// connectTimeout is short because a machine that is off refuses nothing.
	connectTimeout = 2 * time.Second
)

// Client makes calls in one role, on any of several authservers over one database,
// and steers around those that are down. It is safe for concurrent use.
type Client struct {
	endpoints []*endpoint
	key       string
	role      Role
	log       *slog.Logger
	// turn picks the endpoint to try first. It only grows, so calls that fail together advance it once.
	turn   atomic.Uint32
	probes sync.WaitGroup
}

// endpoint is one authserver.
type endpoint struct {
	base      string
	transport http.RoundTripper
	down      atomic.Bool
	probeAt   atomic.Int64
}

// NewClient returns a game server's client of the authservers at URLs such as
// http://authserver:1911. It keeps to one of them until a call fails there.
func NewClient(urls []string, key string) (*Client, error) {
	client := &Client{key: key, role: GameServer, log: slog.New(slog.DiscardHandler)}
	return client, client.add(urls)
}

// NewGatewayClient returns a client whose calls take turns among the authservers. Local may be nil.
func NewGatewayClient(local http.Handler, urls []string, key string, log *slog.Logger) (*Client, error) {
	client := &Client{key: key, role: Gateway, log: log}
	if local != nil {
		client.endpoints = InProcess(local, key).endpoints
	}
	return client, client.add(urls)
}

// InProcess returns a client that calls the authserver's handler with no socket.
func InProcess(authserver http.Handler, key string) *Client {
	return &Client{key: key, log: slog.New(slog.DiscardHandler), endpoints: []*endpoint{{base: "http://local", transport: handlerTransport{authserver}}}}
}

func (c *Client) add(urls []string) error {
	for _, address := range urls {
		address = strings.TrimSpace(address)
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
			return fmt.Errorf("the authserver's URL %q is not valid; write it like http://authserver:1911", address)
		}
		c.endpoints = append(c.endpoints, &endpoint{base: strings.TrimRight(address, "/"), transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: connectTimeout}).DialContext, TLSHandshakeTimeout: connectTimeout,
			MaxIdleConnsPerHost: 64, IdleConnTimeout: 30 * time.Second,
		}})
	}
	if len(c.endpoints) == 0 {
		return errors.New("no authserver is set; give its URL, like http://authserver:1911")
	}
	if len(urls) > 0 && len(c.key) < MinKeyLength {
		return fmt.Errorf("the service key is too short; set it to the authserver's key for this role, of %d or more characters", MinKeyLength)
	}
	c.turn.Store(rand.Uint32N(uint32(len(c.endpoints)))) // Servers with one list spread over it.
	return nil
}

// Close lets go of every connection. No call may be running.
func (c *Client) Close() {
	c.probes.Wait()
	for _, at := range c.endpoints {
		if transport, ok := at.transport.(*http.Transport); ok {
			transport.CloseIdleConnections()
		}
	}
}

// Do makes a call that must not run twice: another authserver is tried only if the
// request never left. A refusal comes back as the *fault.Error that the handler gave.
// If no answer came the error is a fault.Unavailable, and the call may or may not have taken effect.
func (c Call[In, Out]) Do(ctx context.Context, client *Client, in In) (Out, error) {
	return c.send(ctx, client, in, false)
}

// Repeat is Do for a call that may safely run twice. It tries each authserver until one answers.
func (c Call[In, Out]) Repeat(ctx context.Context, client *Client, in In) (Out, error) {
	return c.send(ctx, client, in, true)
}

func (c Call[In, Out]) send(ctx context.Context, client *Client, in In, repeatable bool) (out Out, err error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, fmt.Errorf("encode the call %s: %w", c.Name, err)
	}
	if _, set := ctx.Deadline(); !set {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, callTimeout)
		defer cancel()
	}
	err = client.failOver(ctx, repeatable, func(ctx context.Context, at *endpoint) error {
		reply, err := at.exchange(ctx, client.key, http.MethodPost, c.path(), body)
		if err == nil && json.Unmarshal(reply, &out) != nil {
			return unavailable(fmt.Errorf("its reply to %s is not JSON; check its URL", c.Name))
		}
		return err
	})
	return out, err
}

func (e *endpoint) exchange(ctx context.Context, key, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, e.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+key)
	request.Header.Set("Content-Type", "application/json")
	response, err := e.transport.RoundTrip(request)
	if err != nil {
		return nil, unavailable(err)
	}
	reply, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, unavailable(err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, refusal(response.StatusCode, reply)
	}
	return reply, nil
}

func refusal(status int, reply []byte) error {
	if refused := fault.Read(status, bytes.NewReader(reply)); refused != nil {
		return refused
	}
	return unavailable(fmt.Errorf("status %d came from something that is not an authserver", status))
}

// unavailable keeps the cause, which may name inner addresses, for logs and
// out of the fault that a player sees.
func unavailable(cause error) error {
	return fmt.Errorf("%w (%w)", fault.Unavailable.New("the authserver cannot be reached; try again shortly").After(time.Second), cause)
}
