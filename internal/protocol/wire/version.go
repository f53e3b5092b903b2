package wire

import (
	"strconv"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// OldestVersion is the first protocol version that servers still speak, since shipped games outlive them.
const OldestVersion = 1

// ParseVersion returns the protocol version that a socket states in its URL, or why it is refused.
func ParseVersion(stated string) (int, *fault.Error) {
	version, err := strconv.Atoi(stated)
	switch {
	case err != nil:
		return 0, fault.UnsupportedProtocol.New("the URL states no protocol version; add ?protocol=%d", Version)
	case version < OldestVersion || version > Version:
		return 0, fault.UnsupportedProtocol.New("the game's add-on speaks protocol %d and the server %d; %s", version, Version, Upgrade(version > Version))
	}
	return version, nil
}

// Upgrade names the fix for an add-on and a server that do not match.
func Upgrade(addonIsNewer bool) string {
	if addonIsNewer {
		return "upgrade the server"
	}
	return "update the game (its developer runs: tickhall addon install)"
}
