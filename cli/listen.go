package cli

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"regexp"
	"syscall"

	"github.com/tickhall/tickhall/internal/version"
)

// errWindowsAddressInUse is WSAEADDRINUSE, which is not the EADDRINUSE of package syscall.
const errWindowsAddressInUse = syscall.Errno(10048)

// listen opens the address that a flag gave, until the process stops.
func (p *process) listen(flag, address string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("%s %q is not a host and a port; write 127.0.0.1:1910 for this machine alone, or :1910 for all", flag, address)
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, errWindowsAddressInUse):
		return nil, fmt.Errorf("%s is in use, perhaps by another tickhall; stop that, or choose another port with %s %s",
			address, flag, net.JoinHostPort(host, "PORT"))
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; give %s a port above 1023, or grant CAP_NET_BIND_SERVICE", address, flag)
	case err != nil:
		return nil, fmt.Errorf("%s: %w; use an address of this machine", flag, err)
	}
	p.onStop(func() { _ = listener.Close() })
	return listener, nil
}

// secure wraps listener in TLS if the flags ask for it, and returns the scheme that clients use.
func (f tlsFlags) secure(p *process, listener net.Listener, dataDir string) (net.Listener, string, error) {
	config, err := f.config(dataDir, p.log)
	if config == nil {
		return listener, "ws", err
	}
	return tls.NewListener(listener, config), "wss", nil
}

// announce logs the line that tells people and tools that the service is up.
func (p *process) announce(service, scheme string, listener net.Listener) {
	p.log.Info("listening", "service", service, "url", scheme+"://"+listener.Addr().String(), "version", version.Number)
}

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
