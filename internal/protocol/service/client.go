package service

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// defaultTimeout ends a call whose context has no deadline.
const defaultTimeout = 30 * time.Second

// Client makes calls in one role. It is safe for concurrent use.
type Client struct {
	bases     []string
	key       string
	transport http.RoundTripper
	// turn picks the base in use. It only grows, so calls that fail together move it once.
	turn atomic.Uint32
}

// NewClient returns a client of the authserver at an address such as
// http://authserver:1911.
func NewClient(address, key string) (*Client, error) {
	return NewFailoverClient([]string{address}, key)
}

// NewFailoverClient returns a client of several authservers over one database.
// It keeps to one of them, and after a call that fails there it uses the next.
// It repeats no call: that is for the caller to decide.
func NewFailoverClient(addresses []string, key string) (*Client, error) {
	if len(addresses) == 0 {
		return nil, errors.New("no authserver is named; give its URL, like http://authserver:1911")
	}
	client := &Client{key: key, transport: &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: 30 * time.Second}}
	for _, address := range addresses {
		address = strings.TrimSpace(address)
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
			return nil, fmt.Errorf("the authserver's URL %q is not valid; write it like http://authserver:1911", address)
		}
		client.bases = append(client.bases, strings.TrimRight(address, "/"))
	}
	if len(key) < MinKeyLength {
		return nil, fmt.Errorf("the service key is too short; set it to the authserver's key for this role, of %d or more characters", MinKeyLength)
	}
	client.turn.Store(rand.Uint32N(uint32(len(addresses)))) // Servers with one list spread over it.
	return client, nil
}

// InProcess returns a client that calls the authserver's handler with no socket.
func InProcess(authserver http.Handler, key string) *Client {
	return &Client{bases: []string{"http://authserver"}, key: key, transport: handlerTransport{authserver}}
}

// Close closes the idle connections.
func (c *Client) Close() {
	if transport, ok := c.transport.(*http.Transport); ok {
		transport.CloseIdleConnections()
	}
}

// Ready returns nil if the authserver answers that it can reach its database.
func (c *Client) Ready(ctx context.Context) error {
	status, _, err := c.exchange(ctx, http.MethodGet, "/readyz", nil)
	if err == nil && status != http.StatusOK {
		return unavailable(fmt.Errorf("its /readyz gave status %d", status))
	}
	return err
}

// Do makes the call. A refusal comes back as the *fault.Error that the handler
// gave. If no answer came the error is a fault.Unavailable, and the call may or
// may not have taken effect.
func (c Call[In, Out]) Do(ctx context.Context, client *Client, in In) (Out, error) {
	var out Out
	body, err := json.Marshal(in)
	if err != nil {
		return out, fmt.Errorf("encode the call %s: %w", c.Name, err)
	}
	status, reply, err := client.exchange(ctx, http.MethodPost, c.path(), body)
	if err != nil {
		return out, err
	}
	if status != http.StatusOK {
		return out, refusal(status, reply)
	}
	if err := json.Unmarshal(reply, &out); err != nil {
		return out, unavailable(fmt.Errorf("its reply to %s is not JSON; check its URL", c.Name))
	}
	return out, nil
}

func (c *Client) exchange(ctx context.Context, method, path string, body []byte) (status int, reply []byte, err error) {
	if _, set := ctx.Deadline(); !set {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultTimeout)
		defer cancel()
	}
	turn := c.turn.Load()
	defer func() {
		if (status == 0 || status >= http.StatusInternalServerError) && !errors.Is(ctx.Err(), context.Canceled) {
			c.turn.CompareAndSwap(turn, turn+1)
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, c.bases[int(turn)%len(c.bases)]+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return 0, nil, unavailable(err)
	}
	reply, err = io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return 0, nil, unavailable(err)
	}
	return response.StatusCode, reply, nil
}

func refusal(status int, reply []byte) error {
	var body failure
	if json.Unmarshal(reply, &body) != nil || body.Error == nil || body.Error.Code == "" {
		return unavailable(fmt.Errorf("status %d came from something that is not an authserver", status))
	}
	body.Error.Status = status
	return body.Error
}

// unavailable keeps the cause, which may name inner addresses, for logs and
// out of the fault that a player sees.
func unavailable(cause error) error {
	return fmt.Errorf("%w (%w)", fault.Unavailable.New("the authserver cannot be reached; try again shortly").After(time.Second), cause)
}

// handlerTransport answers requests from a handler, on the caller's goroutine.
type handlerTransport struct{ handler http.Handler }

func (t handlerTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	reply := &bufferedReply{header: http.Header{}, status: http.StatusOK}
	t.handler.ServeHTTP(reply, request)
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: reply.status, Header: reply.header, Body: io.NopCloser(reply)}, nil
}

type bufferedReply struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *bufferedReply) Header() http.Header    { return r.header }
func (r *bufferedReply) WriteHeader(status int) { r.status = status }
