package gameserver

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

const (
	// deliveriesRetry is the wait after a player's deliveries could not be read.
	deliveriesRetry = 2 * time.Second
	// longestRecipient is in bytes, and more than any name has.
	longestRecipient = 1024
)

// Recipient says which character a delivery is for.
type Recipient struct {
	// Character is the id that [Player.Character] gives. It counts only if Name is empty.
	Character int64
	// Name is the character's name, in any case.
	Name string
}

// Delivery is a value that was sent to a character, who may have been away.
type Delivery struct {
	// Sender is the character that sent it. It is zero, and SenderName
	// empty, if the rules or an operator sent it, or the sender was deleted.
	Sender int64
	// SenderName is that character's name.
	SenderName string
	// SentAt is when it was sent.
	SentAt time.Time
	// Returned is empty, unless this is the player's own delivery that came back.
	// Then it says why: "character_not_found" or "deliveries_full".
	Returned string

	value Raw
}

// Decode decodes the delivery's value into a struct or a map.
func (d *Delivery) Decode(into any) error { return variant.Unmarshal(d.value, into) }

// Deliver sends a struct or a map of up to 16 KiB from the player to any character, online or not. It is stored
// together with this tick's saves, so take what it holds from the player in the same tick, once Deliver has
// returned nil. If it cannot be delivered, it comes back to the player: see [Delivery.Returned].
func (p *Player) Deliver(to Recipient, value any) error {
	if !slices.Contains(p.room.players, p) {
		return refuse(fault.PlayerLeft, "%s is not in the room, and so cannot send a delivery", p.Name())
	}
	return p.room.dispatchDelivery(p.Character(), to, value)
}

// Deliver is [Player.Deliver] with no sender, for a prize or a payout. It arrives however many
// deliveries wait. If the character does not exist, it is dropped with a line in the log.
func (rs *Records) Deliver(to Recipient, value any) error {
	return rs.room.dispatchDelivery(0, to, value)
}

func (r *Room) dispatchDelivery(sender int64, to Recipient, value any) error {
	encoded, _, err := encodeDictionary(value)
	if err != nil {
		return fmt.Errorf("the delivery: %w", err)
	}
	if len(encoded) > service.MaxDelivery {
		return refuse(fault.DeliveryTooLarge, "the delivery has %d bytes, and the limit is %d; send it in parts", len(encoded), service.MaxDelivery)
	}
	publish(r, service.Dispatches, service.Dispatch{
		To: to.Character, Name: to.Name[:min(len(to.Name), longestRecipient)], Sender: sender, Value: encoded, SentAt: r.Now().UnixMicro(),
	})
	r.Save(nil)
	return nil
}

// OnDelivery runs for each delivery that waits for a player, oldest first: soon after they join, and whenever
// one comes. Put its content into their save and return true. The delivery is then removed in the transaction
// that stores that save, so it is taken exactly once. If every hook returns false, it waits
// for their next join or for [Player.CheckDeliveries]. So does one that would not fit into the
// save, within --max-save. In a room with no hook, all deliveries wait.
func (r *Room) OnDelivery(hook func(*Player, *Delivery) (taken bool)) {
	if r.hooks.delivery = append(r.hooks.delivery, hook); len(r.hooks.delivery) > 1 {
		return
	}
	r.OnJoin((*Player).openDeliveries)
	r.OnRemove(func(e *Entity) {
		if p := e.player; p != nil && p.deliveries != nil {
			p.deliveries.stopWatching()
		}
	})
	for _, p := range r.players {
		p.openDeliveries()
	}
}

// CheckDeliveries offers again the deliveries that no hook took, as after the player has made room in their bag.
func (p *Player) CheckDeliveries() {
	if p.deliveries != nil {
		p.deliveries.startsOver = true
		p.fetchDeliveries()
	}
}

// playerDeliveries is how far a stay has come through its character's deliveries.
type playerDeliveries struct {
	stopWatching context.CancelFunc
	// offered is the id of the last that the hooks got.
	offered int64
	// taken are in the save, though the database may still list them.
	taken                           map[int64]bool
	isFetching, isStale, startsOver bool
	// warned says that the log has been told of one that did not fit.
	warned bool
}

func (p *Player) openDeliveries() {
	if p.deliveries != nil {
		return
	}
	r := p.room
	ctx, stop := context.WithCancel(r.context)
	p.deliveries = &playerDeliveries{stopWatching: stop, taken: map[int64]bool{}}
	r.setup.Records.WatchDeliveries(ctx, p.Character(), func() { r.inbox.Post(p.fetchDeliveries) })
	p.fetchDeliveries()
}

func (p *Player) takesDeliveries() bool { return p.leaving == nil && p.room.closing == nil }

func (p *Player) fetchDeliveries() {
	r, d := p.room, p.deliveries
	if d.isStale = true; d.isFetching || !p.takesDeliveries() {
		return
	}
	if d.startsOver {
		d.offered = 0
	}
	d.isFetching, d.isStale, d.startsOver = true, false, false
	ask(r, service.ListDeliveries, service.DeliveryRange{Character: p.Character(), After: d.offered}, func(page []service.Delivery, err error) {
		p.offerPage(page)
		if d.isFetching = false; err != nil {
			r.After(deliveriesRetry, p.fetchDeliveries)
		} else if d.isStale || len(page) == service.DeliveriesInPage {
			p.fetchDeliveries()
		}
	})
}

// offerPage leaves what does not fit, or others' mail could fill a save until its player's messages are refused.
func (p *Player) offerPage(page []service.Delivery) {
	r, d := p.room, p.deliveries
	// Space is a guess from the sizes of the deliveries, and the save is measured only when that runs out.
	space, isMeasured := 0, false
	for _, waiting := range page {
		if d.offered = waiting.ID; !p.takesDeliveries() || d.taken[waiting.ID] {
			continue
		}
		if len(waiting.Value) > space && !isMeasured {
			space, isMeasured = r.setup.Limits.MaxSave-len(p.encodeSave()), true
		}
		if len(waiting.Value) <= space {
			p.offer(waiting)
			space, isMeasured = space-len(waiting.Value), false
		} else if !d.warned {
			d.warned = true
			r.Log().Warn("a delivery waits, since the save has no room for it; keep less in the save, or raise --max-save", "account", p.Account())
		}
	}
}

func (p *Player) offer(waiting service.Delivery) {
	r := p.room
	delivery := &Delivery{
		Sender: waiting.Sender, SenderName: waiting.SenderName, SentAt: time.UnixMicro(waiting.SentAt), Returned: waiting.Returned, value: waiting.Value,
	}
	for _, hook := range r.hooks.delivery {
		if !hook(p, delivery) {
			continue
		}
		if r.batch.Taken == nil {
			r.batch.Taken = map[int64][]int64{}
		}
		p.deliveries.taken[waiting.ID] = true
		r.batch.Taken[p.Account()] = append(r.batch.Taken[p.Account()], waiting.ID)
		r.Save(nil)
		return
	}
}
