// Package lag makes a loopback connection feel like a real one, for serve --link and for tests.
//
//	listener = lag.Wifi.Listener(listener)
//
// Each write, and each chunk read, is one packet with a delay of its own. Packets arrive in
// order, as on TCP, so a spike holds up all behind it.
package lag

import (
	"fmt"
	"math/rand/v2"
	"net"
	"time"
)

// Link describes the delay of each direction of a connection.
type Link struct {
	Name string
	// Base is the least delay, and Jitter the mean of an exponential delay on top of it.
	Base, Jitter time.Duration
	// A packet is held for a further SpikeMin to SpikeMax with the chance SpikeChance.
	SpikeChance        float64
	SpikeMin, SpikeMax time.Duration
}

const ms = time.Millisecond

// The three links of every test and of the flag --link.
var (
	Fibre  = Link{Name: "fibre", Base: 8 * ms, Jitter: 1 * ms}
	Wifi   = Link{Name: "wifi", Base: 25 * ms, Jitter: 8 * ms, SpikeChance: 0.03, SpikeMin: 100 * ms, SpikeMax: 300 * ms}
	Mobile = Link{Name: "mobile", Base: 60 * ms, Jitter: 25 * ms, SpikeChance: 0.05, SpikeMin: 200 * ms, SpikeMax: 600 * ms}
)

// All returns the three links, best first.
func All() []Link { return []Link{Fibre, Wifi, Mobile} }

// Named returns the link of that name.
func Named(name string) (Link, error) {
	for _, link := range All() {
		if link.Name == name {
			return link, nil
		}
	}
	return Link{}, fmt.Errorf("there is no link named %q; choose fibre, wifi or mobile", name)
}

// Listener delays both directions of every connection that inner accepts.
func (l Link) Listener(inner net.Listener) net.Listener { return listener{inner, l} }

type listener struct {
	net.Listener
	link Link
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.link.Conn(conn, rand.Uint64()), nil
}

// Path is one direction of a link. A simulation can use it with no connection and no real time.
type Path struct {
	link   Link
	random *rand.Rand
	last   time.Time
}

// Path returns a direction whose delays are decided by seed.
func (l Link) Path(seed uint64) *Path {
	return &Path{link: l, random: rand.New(rand.NewPCG(seed, 0))}
}

// Arrival draws the time at which a packet arrives. Call it in the order of sending.
func (p *Path) Arrival(sent time.Time) time.Time {
	delay := p.link.Base + time.Duration(p.random.ExpFloat64()*float64(p.link.Jitter))
	if p.random.Float64() < p.link.SpikeChance {
		delay += p.link.SpikeMin + time.Duration(p.random.Float64()*float64(p.link.SpikeMax-p.link.SpikeMin))
	}
	if arrival := sent.Add(delay); arrival.After(p.last) {
		p.last = arrival
	}
	return p.last
}
