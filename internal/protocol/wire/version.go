package wire

import (
	"strconv"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// OldestVersion is the first protocol version that servers still speak, since shipped games outlive them.
const OldestVersion = 1

// CheckVersion returns why a socket that states this protocol version in its URL is refused, or nil.
func CheckVersion(stated string) *fault.Error {
	version, err := strconv.Atoi(stated)
	switch {
	case err != nil:
		return fault.UnsupportedProtocol.New("the URL states no protocol version; add ?protocol=%d", Version)
	case version < OldestVersion || version > Version:
		return fault.UnsupportedProtocol.New("the game's add-on speaks protocol %d and the server %d; %s", version, Version, Upgrade(version > Version))
	}
	return nil
}

// Upgrade names the fix for an add-on and a server that do not match.
func Upgrade(addonIsNewer bool) string {
	if addonIsNewer {
		return "upgrade the server"
	}
	return "update the game (its developer runs: tickhall addon install)"
}
