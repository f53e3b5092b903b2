package relay

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/wake"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

const hostID = 1

// The notes that say who is in the room.
const (
	rosterNote = "@peers"
	joinedNote = "@peer_joined"
	leftNote   = "@peer_left"
)

// identity is who a peer is, by their ticket. A dedicated host's Account is zero.
type identity struct {
	ID           int32
	Account      int64
	Name         string
	Guest, Staff bool
}

type roster struct {
	You       int32
	Dedicated bool
	Peers     []identity
}

type peer struct {
	identity
	conn seat.Conn
	save savefile.File
	// packets wait to become one message, and unflushed says that a message waits for the socket.
	packets   []byte
	unflushed bool
	// behind is as of the last tick.
	behind bool
	// backlogged is as of the last message, and drops unreliable packets.
	backlogged bool
	leftAt     int64
}

// waker is a connection that can tell its room of input at once.
type waker interface{ WakeOnInput(wake.Signal) }

// queue is a connection that can tell how far its client lags in messages.
type queue interface{ Backlogged() bool }

func find(peers []*peer, matches func(*peer) bool) *peer {
	if index := slices.IndexFunc(peers, matches); index >= 0 {
		return peers[index]
	}
	return nil
}

func withID(peers []*peer, id int32) *peer {
	return find(peers, func(p *peer) bool { return p.ID == id })
}

// players does not count a dedicated host, which takes no seat.
func (r *Room) players() int {
	if r.setup.Dedicated {
		return max(len(r.peers)-1, 0)
	}
	return len(r.peers)
}

func (r *Room) admit(arrival seat.Arrival) {
	p := &peer{conn: arrival.Conn, identity: identity{
		Account: arrival.Account, Name: wire.CleanText(arrival.Name), Guest: arrival.Guest, Staff: arrival.Staff,
	}}
	if refusal := r.refusal(p, arrival); refusal != nil {
		p.conn.End(refusal)
		r.release(p)
		return
	}
	r.lock.NoteJoin(p.Account)
	r.lastID++
	p.ID = r.lastID
	if arrival.Host {
		r.host = p
	}
	if conn, ok := p.conn.(waker); ok {
		conn.WakeOnInput(r.wake)
	}
	r.tellAll(joinedNote, p.identity)
	r.peers = append(r.peers, p)
	r.welcome(p)
	present := roster{You: p.ID, Dedicated: r.setup.Dedicated}
	for _, other := range r.peers {
		present.Peers = append(present.Peers, other.identity)
	}
	p.send(wire.Message{Kind: wire.Note, Name: rosterNote, Body: encode(present)})
}

func (r *Room) refusal(p *peer, arrival seat.Arrival) *fault.Error {
	switch {
	case r.closing != nil:
		return r.closing
	case arrival.Host && r.lastID > 0:
		return fault.RoomFull.New("the room has its host already")
	case arrival.Host:
		return nil
	case r.host == nil:
		return fault.HostLeft.New("the room has no host")
	case r.lock.Refuses(arrival):
		return fault.RoomLocked.New("the host takes no new players")
	case r.players() >= r.setup.Capacity:
		return fault.RoomFull.New("the room is full: it takes %d players", r.setup.Capacity)
	case r.setup.Dedicated:
		var err error
		if p.save, err = savefile.Open(arrival.Save); err != nil {
			return savefile.Refuse(r.setup.Log, arrival.Account, err)
		}
	}
	return nil
}

func (r *Room) welcome(p *peer) {
	p.conn.Welcome(wire.Welcome{
		Start: r.start, Tick: r.tick, Account: p.Account, Name: p.Name,
		Room: r.setup.ID, Code: r.setup.Code, Settings: r.setup.Settings,
		Level: r.setup.Name, Mode: string(level.Relay), Dimensions: int(wire.Flat),
	})
}

// drop ends a peer's stay, and with the host's, the room.
func (r *Room) drop(p *peer, why *fault.Error) {
	index := slices.Index(r.peers, p)
	if index < 0 {
		return
	}
	r.peers = slices.Delete(r.peers, index, index+1)
	r.lock.NoteLeave(p.Account, why)
	p.sendPackets()
	p.conn.End(why)
	if p == r.host {
		r.host = nil
		r.close(fault.HostLeft.New("the host left the room"))
		r.release(p)
		for len(r.leavers) > 0 {
			r.release(r.leavers[0])
		}
		return
	}
	if r.closing == nil {
		r.tellAll(leftNote, p.ID)
	} else if r.host != nil {
		r.host.send(wire.Message{Kind: wire.Note, Name: leftNote, Body: encode(p.ID)})
	}
	if r.setup.Dedicated && r.host != nil {
		p.leftAt, r.leavers = r.setup.Now(), append(r.leavers, p)
	} else {
		r.release(p)
	}
}

// dropGuests leaves the host in place, since it may have their last saves to store.
func (r *Room) dropGuests() {
	for _, p := range slices.Clone(r.peers) {
		if p != r.host {
			r.drop(p, r.closing)
		}
	}
}

func (r *Room) release(p *peer) {
	r.leavers = slices.DeleteFunc(r.leavers, func(other *peer) bool { return other == p })
	if p.Account != 0 {
		r.setup.Ledger.Commit(seat.Batch{Release: []int64{p.Account}})
	}
}

func (r *Room) tellAll(name string, value any) {
	note := wire.Message{Kind: wire.Note, Name: name, Body: encode(value)}
	for _, p := range r.peers {
		p.send(note)
	}
}

// send keeps a message in its place after the packets that came before it.
func (p *peer) send(message wire.Message) {
	p.sendPackets()
	p.conn.Send(message)
	p.unflushed = true
}

// encode is for this package's own types, which always fit a Variant.
func encode(value any) []byte {
	body, _ := variant.Marshal(value)
	return body
}
