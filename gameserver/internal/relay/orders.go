package relay

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// savePart is the part of a player's save that belongs to a dedicated host.
const savePart = "host"

type kickOrder struct {
	Peer    int32
	Message string
}

type storedSave struct {
	Peer  int32
	Value variant.Raw
}

// answer serves a message that is not packets. Only a host has any to send.
func (r *Room) answer(p *peer, message wire.Message) {
	reply := func(value variant.Raw) {
		if message.Kind == wire.Request {
			p.send(wire.Message{Kind: wire.Reply, RequestID: message.RequestID, Body: encode(value)})
		}
	}
	if err := r.obey(p, message, reply); err != nil {
		why := fault.From(err)
		p.send(wire.Message{Kind: wire.Failure, RequestID: message.RequestID, Name: why.Code, Body: []byte(why.Message)})
	}
}

func (r *Room) obey(p *peer, message wire.Message, reply func(variant.Raw)) error {
	forSaves := slices.Contains([]string{"@load", "@store", "@release"}, message.Name)
	switch {
	case !forSaves && message.Name != "@lock" && message.Name != "@kick":
		return fault.UnknownMessage.New("a relay room runs no rules, so it has no handler for %q; use an RPC", message.Name)
	case p != r.host:
		return fault.NotHost.New("only the room's host may do that")
	case forSaves && !r.setup.Dedicated:
		return fault.NotHost.New("only a dedicated host, which has the host key, may use saves")
	case message.Name == "@lock":
		return withValue(r, message, func(locked bool) error {
			r.lock.On = locked
			reply(nil)
			return nil
		})
	case message.Name == "@kick":
		return withValue(r, message, func(order kickOrder) error { return r.kick(order, reply) })
	case message.Name == "@store":
		return withValue(r, message, func(saves []storedSave) error { return r.store(saves, reply) })
	case message.Name == "@release":
		return withValue(r, message, func(id int32) error {
			// The room may have stopped waiting for a slow host, and let the lease go.
			if leaver := withID(r.leavers, id); leaver != nil {
				r.release(leaver)
			}
			reply(nil)
			return nil
		})
	}
	return withValue(r, message, func(id int32) error {
		held, err := r.holder(id)
		if err == nil {
			reply(held.save.Parts[savePart])
		}
		return err
	})
}

func withValue[T any](r *Room, message wire.Message, use func(T) error) error {
	var value T
	err := variant.Check(message.Body, r.setup.Limits.MaxDepth)
	if err == nil {
		err = variant.Unmarshal(message.Body, &value)
	}
	if err != nil {
		return fault.BadRequest.New("%s: %v", message.Name, err)
	}
	return use(value)
}

func (r *Room) kick(order kickOrder, reply func(variant.Raw)) error {
	if order.Peer <= hostID || order.Peer > r.lastID {
		return fault.UnknownPeer.New("no player in the room has the peer id %d", order.Peer)
	}
	const longestReason = 500
	// The player may have left while the order was on its way.
	if p := withID(r.peers, order.Peer); p != nil {
		r.drop(p, fault.Kicked.New("%.*s", longestReason, cmp.Or(order.Message, "the host removed you")))
	}
	reply(nil)
	return nil
}

// holder returns the player of a peer id, as long as the room holds their lease.
func (r *Room) holder(id int32) (*peer, error) {
	if p := cmp.Or(withID(r.peers, id), withID(r.leavers, id)); p != nil && p != r.host {
		return p, nil
	}
	return nil, fault.UnknownPeer.New("the room holds no save for the peer id %d; it waits %v for a leaver's, so store that in peer_disconnected, before any await", id, hostWait)
}

// store writes all of the saves or none, and replies when the database has them.
func (r *Room) store(saves []storedSave, reply func(variant.Raw)) error {
	batch := seat.Batch{Saves: map[int64]service.Save{}, Stored: func(err error) {
		if err == nil {
			r.post(func() { reply(nil) })
		}
	}}
	var commit []func()
	for _, save := range saves {
		p, err := r.holder(save.Peer)
		if err != nil {
			return err
		}
		file := p.save.Clone()
		file.Level, file.Spawn = r.setup.Name, ""
		content, err := file.Write(map[string]any{savePart: save.Value}, r.setup.Limits.MaxSave)
		if err != nil {
			return fault.TooLarge.New("the save of peer %d was not stored: %v", save.Peer, err)
		}
		batch.Saves[p.Account] = service.Save{Data: content, Level: file.Level}
		commit = append(commit, func() { p.save = file })
	}
	for _, keep := range commit {
		keep()
	}
	r.setup.Ledger.Commit(batch)
	return nil
}
