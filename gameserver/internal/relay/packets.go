package relay

import (
	"encoding/binary"
	"math"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// A packet is an i32 peer, a u8 transfer mode, a u8 channel, a u32 length and its content.
const (
	headerSize   = 10
	peerSize     = 4
	lengthAt     = 6
	reliableMode = 2
)

// bundleSize is where a peer's waiting packets are cut into another message.
const bundleSize = 64 << 10

func (r *Room) takeInputs(p *peer) {
	for input := p.conn.Next(); input != nil; input = p.conn.Next() {
		switch {
		case input.Kind == seat.Gone:
			r.drop(p, fault.Left.New("you left the room"))
		case input.Kind == seat.Resumed:
			r.welcome(p)
			p.unflushed = true
		case input.Kind == seat.Move:
			r.drop(p, fault.BadFrame.New("a relay room has no world, so it takes no MOVE"))
		case input.Kind != seat.Message:
		case input.Message.Kind == wire.Packets:
			if why := r.route(p, input.Message.Body); why != nil {
				r.drop(p, why)
			}
		default:
			r.answer(p, input.Message)
		}
	}
}

// route passes on each packet of a message, with its sender where its target was.
// Players reach only the host, as over Godot's own WebSocket peer, and the host
// passes on what they send each other.
func (r *Room) route(from *peer, body []byte) *fault.Error {
	return readPackets(body, from == r.host, func(target int32, rest []byte) {
		if from != r.host {
			if r.host != nil {
				r.host.addPacket(from.ID, rest)
			}
			return
		}
		for _, to := range r.peers {
			if to != from && (target == to.ID || target <= 0 && target != -to.ID) {
				to.addPacket(hostID, rest)
			}
		}
	})
}

// readPackets gives each packet's target, and the rest of its bytes. A packet
// with no content repeats the one before it, for a list of further targets.
func readPackets(body []byte, mayRepeat bool, each func(target int32, rest []byte)) (why *fault.Error) {
	var target int32
	var rest []byte
	for len(body) > 0 && why == nil {
		if len(body) < headerSize || int64(binary.LittleEndian.Uint32(body[lengthAt:])) > int64(len(body)-headerSize) {
			return fault.BadFrame.New("a relayed packet is truncated")
		}
		peer := int32(binary.LittleEndian.Uint32(body))
		size := headerSize + int(binary.LittleEndian.Uint32(body[lengthAt:]))
		switch {
		case body[peerSize] > reliableMode:
			return fault.BadFrame.New("a relayed packet has a transfer mode that is not known")
		case size > headerSize:
			target, rest, body = peer, body[peerSize:size], body[size:]
			each(target, rest)
		case !mayRepeat || target <= 0 || peer <= 0:
			return fault.BadFrame.New("a relayed packet is empty, and is not a host's repeat of a packet to one id")
		default:
			body, why = readRepeat(body[size:], target, peer, func(next int32) { each(next, rest) })
			target = 0
		}
	}
	return why
}

// readRepeat reads the gaps between a repeat's targets. Ids only rise, so that a
// few bytes can never stand for more than one copy to each peer.
func readRepeat(body []byte, target, count int32, each func(target int32)) ([]byte, *fault.Error) {
	for range count {
		gap, size := binary.Uvarint(body)
		if size <= 0 || gap == 0 || gap > uint64(math.MaxInt32-target) {
			return nil, fault.BadFrame.New("a repeat is truncated, or its ids do not rise")
		}
		target, body = target+int32(gap), body[size:]
		each(target)
	}
	return body, nil
}

func (p *peer) addPacket(sender int32, rest []byte) {
	if p.backlogged && rest[0] != reliableMode {
		return
	}
	if len(p.packets)+len(rest) > bundleSize {
		p.sendPackets()
	}
	p.packets = append(binary.LittleEndian.AppendUint32(p.packets, uint32(sender)), rest...)
}

// sendPackets gives the bytes away, since the connection keeps them until they are acknowledged.
func (p *peer) sendPackets() {
	if len(p.packets) > 0 {
		p.conn.Send(wire.Message{Kind: wire.Packets, Body: p.packets})
		p.packets, p.unflushed = nil, true
	}
	if conn, ok := p.conn.(queue); ok && (p.unflushed || p.backlogged) {
		p.backlogged = conn.Backlogged()
	}
}
