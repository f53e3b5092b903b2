// Package client speaks the gateway's operations and the play protocol, for
// tests and load bots.
//
//	gateway := &client.Gateway{URL: "ws://127.0.0.1:1910"}
//	_, err := gateway.Guest(ctx)
//	player, err := gateway.Join(ctx, service.JoinRequest{Level: "lobby"}, client.Options{})
//	defer player.Close()
//	err = player.Request(ctx, "buy", order, &receipt)
//
// What a server refuses comes back as a *fault.Error.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Gateway is one account's use of a gateway, over HTTP.
type Gateway struct {
	// URL may start with ws, wss, http or https.
	URL string
	// HTTP is http.DefaultClient if it is nil.
	HTTP *http.Client
	// Token is the access token. Logging in sets it.
	Token string
}

// Call performs an operation, and decodes its result unless result is nil.
func (g *Gateway) Call(ctx context.Context, operation string, arguments, result any) error {
	body, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	address := withScheme(g.Resolve("/v1/"+operation), "http")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if g.Token != "" {
		request.Header.Set("Authorization", "Bearer "+g.Token)
	}
	reply, err := g.exchange(request)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(reply, result)
}

func (g *Gateway) exchange(request *http.Request) ([]byte, error) {
	response, err := cmp.Or(g.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, refusal(response)
	}
	reply, err := io.ReadAll(response.Body)
	return reply, errors.Join(err, response.Body.Close())
}

// refusal reads and closes the body of a response that is no success.
func refusal(response *http.Response) error {
	defer response.Body.Close() // It was only read.
	if refused := fault.Read(response.StatusCode, response.Body); refused != nil {
		return refused
	}
	return fmt.Errorf("the answer %q is not Tickhall's; check the URL", response.Status)
}

// Register makes an account and logs in to it.
func (g *Gateway) Register(ctx context.Context, name, password string) (service.Session, error) {
	return g.logIn(ctx, "register", service.Credentials{Username: name, Password: password})
}

// Login logs in to an account.
func (g *Gateway) Login(ctx context.Context, name, password string) (service.Session, error) {
	return g.logIn(ctx, "login", service.LoginArgs{Username: name, Password: password})
}

// Guest logs in as a new guest.
func (g *Gateway) Guest(ctx context.Context) (service.Session, error) {
	return g.logIn(ctx, "guest", service.GuestArgs{})
}

func (g *Gateway) logIn(ctx context.Context, operation string, arguments any) (service.Session, error) {
	var session service.Session
	err := g.Call(ctx, operation, arguments, &session)
	if err == nil {
		g.Token = session.AccessToken
	}
	return session, err
}

// Ticket asks for a seat. The ticket's URL is made absolute.
func (g *Gateway) Ticket(ctx context.Context, request service.JoinRequest) (service.Ticket, error) {
	var ticket service.Ticket
	err := g.Call(ctx, "join", request, &ticket)
	ticket.URL = g.Resolve(ticket.URL)
	return ticket, err
}

// Join asks for a seat and takes it.
func (g *Gateway) Join(ctx context.Context, request service.JoinRequest, options Options) (*Player, error) {
	ticket, err := g.Ticket(ctx, request)
	if err != nil {
		return nil, err
	}
	return Dial(ctx, ticket.URL, ticket.Ticket, options)
}

// Follow waits until a player is moved to another room, and joins that one.
func (g *Gateway) Follow(ctx context.Context, player *Player) (*Player, error) {
	if err := player.Wait(ctx); !fault.Moved.Is(err) {
		return nil, err
	}
	player.mu.Lock()
	transfer := player.transfer
	player.mu.Unlock()
	return Dial(ctx, g.Resolve(transfer.URL), transfer.Ticket, player.options)
}

// Geometry fetches the packed geometry of a player's level.
func (g *Gateway) Geometry(ctx context.Context, player *Player) ([]byte, error) {
	address := withScheme(strings.TrimRight(player.url, "/"), "http") + "/levels/" + player.Welcome().Geometry
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return g.exchange(request)
}

// Resolve makes a path on the gateway absolute, and leaves a whole URL as it is.
func (g *Gateway) Resolve(address string) string {
	if strings.HasPrefix(address, "/") {
		return strings.TrimRight(g.URL, "/") + address
	}
	return address
}

// withScheme swaps ws and http, and keeps the s of either.
func withScheme(address, scheme string) string {
	return scheme + strings.TrimPrefix(strings.TrimPrefix(address, "ws"), "http")
}

// SocketURL returns the address to dial for the URL of a ticket.
func SocketURL(address string) string {
	return fmt.Sprintf("%s?protocol=%d", withScheme(address, "ws"), wire.Version)
}
