// Package caller tells where a request comes from: its address, behind any
// trusted proxies, and the web page that made it.
package caller

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ipv6Bits is the prefix that one home or phone holds.
const ipv6Bits = 64

// Proxies are the networks whose X-Forwarded-For is trusted.
type Proxies []netip.Prefix

// ParseProxies reads addresses and networks, such as 127.0.0.1 and 10.0.0.0/8.
func ParseProxies(texts []string) (Proxies, error) {
	var proxies Proxies
	for _, text := range texts {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if address := parseHop(text); address.IsValid() {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("the trusted proxy %q is not an address or a network; write it as in 127.0.0.1 or 10.0.0.0/8", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// Address returns the client's IPv4 address or IPv6 prefix. It reads the
// forwarded hops from the nearest back, and stops at the first that is not a
// trusted proxy, because that one could have written all before it.
// Claimed is whom that one says that it speaks for, or the zero Addr.
func (p Proxies) Address(r *http.Request) (address string, claimed netip.Addr) {
	nearest := parseHop(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier := parseHop(strings.TrimSpace(hop))
		if !earlier.IsValid() || !p.trusts(nearest) {
			return keyOf(nearest), earlier
		}
		nearest = earlier
	}
	return keyOf(nearest), netip.Addr{}
}

func keyOf(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, ipv6Bits).Masked().String()
	}
	return address.String()
}

// Overlooked reports whether the request seems to come through a proxy on this
// machine or its private network that is not trusted.
func (p Proxies) Overlooked(r *http.Request) bool {
	peer := parseHop(r.RemoteAddr)
	return r.Header.Get("X-Forwarded-For") != "" && (peer.IsLoopback() || peer.IsPrivate()) && !p.trusts(peer)
}

func (p Proxies) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// parseHop reads an address with or without a port. It returns the zero Addr for anything else.
func parseHop(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
