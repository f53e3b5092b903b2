package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"

	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/network/socket"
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

// entrance is where the sockets of players come in.
type entrance struct {
	address string
	// link names a simulated link, or is empty.
	link string
	tls  tlsFlags
	// dataDir keeps the certificates of ACME.
	dataDir string
}

// open returns the listener, and the scheme that clients use on it.
func (e entrance) open(p *process) (net.Listener, string, error) {
	listener, err := p.listen("--listen", e.address)
	if err != nil {
		return nil, "", err
	}
	if e.link != "" {
		link, err := lag.Named(e.link)
		if err != nil {
			return nil, "", fmt.Errorf("--link: %w", err)
		}
		listener = link.Listener(listener)
		p.log.Info("delaying all traffic", "link", e.link)
	}
	config, err := e.tls.config(e.dataDir, p.log)
	if config == nil {
		return listener, "ws", err
	}
	return socket.NewTLSListener(listener, config), "wss", nil
}

// announce logs the line that tells people and tools that the service is up.
func (p *process) announce(service, scheme string, listener net.Listener) {
	p.log.Info("listening", "service", service, "url", scheme+"://"+listener.Addr().String(), "version", version.Number)
}
