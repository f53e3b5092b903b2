// Package service is the API between the authserver and the other services:
// JSON over HTTP, with a key for each role. Each Call is declared once, and
// both ends use that declaration.
//
//	service.Join.Handle(mux, directory.Join)             // the authserver
//	ticket, err := service.Join.Do(ctx, client, request) // the gateway
package service

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// Call is one operation of the authserver, which takes In and gives Out.
type Call[In, Out any] struct {
	Name string
	// Role is the only role that may make the call.
	Role Role
}

// Empty is the argument or result of a call that has none.
type Empty struct{}

// Role is a kind of caller. Its value is its name in messages.
type Role string

// The roles.
const (
	Gateway    Role = "gateway"
	GameServer Role = "gameserver"
	// DedicatedHost reaches the authserver through a gateway, so its key
	// travels inside a HostRequest.
	DedicatedHost Role = "host"
)

// MinKeyLength is the least length of a key, in bytes.
const MinKeyLength = 32

// Keys are the secrets by which the authserver knows each role.
type Keys struct {
	Gateway    string
	GameServer string
	// Host may be empty, which turns dedicated hosts off.
	Host string
}

// Validate refuses keys that are missing, short or shared between roles.
func (k Keys) Validate() error {
	roles := map[string]Role{}
	for _, role := range []Role{Gateway, GameServer, DedicatedHost} {
		key := k.of(role)
		if role == DedicatedHost && key == "" {
			continue
		}
		if len(key) < MinKeyLength {
			return fmt.Errorf("the %s key is too short; set it to %d or more random characters", role, MinKeyLength)
		}
		if other, shared := roles[key]; shared {
			return fmt.Errorf("the %s key is also the %s key; give each role its own", role, other)
		}
		roles[key] = role
	}
	return nil
}

// Check returns a fault.WrongKey unless given is the key of the role.
func (k Keys) Check(role Role, given string) error {
	key := k.of(role)
	if key == "" {
		return fault.WrongKey.New("the server has no %s key; start it with --%[1]s-key", role)
	}
	want, got := sha256.Sum256([]byte(key)), sha256.Sum256([]byte(given))
	switch {
	case subtle.ConstantTimeCompare(want[:], got[:]) == 1:
		return nil
	case role == DedicatedHost:
		return fault.WrongKey.New("the server has another host key: its --host-key or, if serve was started with none, " +
			"the one that it made, in the file host-key of its data folder")
	}
	return fault.WrongKey.New("the %s key is wrong; use the one that the authserver has", role)
}

func (k Keys) of(role Role) string {
	return map[Role]string{Gateway: k.Gateway, GameServer: k.GameServer, DedicatedHost: k.Host}[role]
}

func (c Call[In, Out]) path() string { return "/service/" + c.Name }
