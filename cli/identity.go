package cli

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"regexp"
	"strings"
)

// reachableAt returns the host and port at which other machines reach listener.
// If it listens everywhere, that is this machine's address on the way to peerURL.
func reachableAt(listener net.Listener, peerURL string) string {
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	if !net.ParseIP(host).IsUnspecified() {
		return listener.Addr().String()
	}
	if peer, err := url.Parse(peerURL); err == nil && peer.Hostname() != "" {
		// Dialling UDP sends nothing: it only makes the system choose a route.
		if route, err := net.Dial("udp", net.JoinHostPort(peer.Hostname(), port)); err == nil {
			host, _, _ = net.SplitHostPort(route.LocalAddr().String())
			_ = route.Close()
			return net.JoinHostPort(host, port)
		}
	}
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			return net.JoinHostPort(network.IP.String(), port)
		}
	}
	return net.JoinHostPort("127.0.0.1", port)
}

var notInID = regexp.MustCompile(`^[^A-Za-z0-9]+|[^A-Za-z0-9._-]`)

// stableID names a game server the same after a restart, so that it gets its leases back at once.
func stableID(listener net.Listener) string {
	machine, _ := os.Hostname()
	machine = notInID.ReplaceAllString(machine, "")
	if len(machine) > 58 { // An id has 64 bytes, and the names of pods differ at their end.
		machine = notInID.ReplaceAllString(machine[len(machine)-58:], "")
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return cmp.Or(machine, "server") + "-" + port
}

// httpAt returns the HTTP URL of a listener whose sockets have the scheme ws or wss.
func httpAt(scheme, address string) string {
	return "http" + strings.TrimPrefix(scheme, "ws") + "://" + address
}
