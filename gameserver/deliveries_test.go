package gameserver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

// letterbox takes deliveries for as long as it has space.
type letterbox struct {
	Space, Gold int
	Notes       []string
}

func letterboxOf(c *gametest.Client) *letterbox {
	return gameserver.Saved(c.Player, "letterbox", letterbox{Space: 1000})
}

func postOffice(room *gameserver.Room) {
	room.OnDelivery(func(p *gameserver.Player, d *gameserver.Delivery) bool {
		box, gift := gameserver.Saved(p, "letterbox", letterbox{Space: 1000}), vault{}
		if box.Space == 0 || d.Decode(&gift) != nil {
			return false
		}
		box.Space, box.Gold, box.Notes = box.Space-1, box.Gold+gift.Gold, append(box.Notes, d.SenderName+"/"+d.Returned)
		return true
	})
}

func send(t *testing.T, from *gametest.Client, to string, count int) {
	t.Helper()
	for range count {
		if err := from.Player.Deliver(gameserver.Recipient{Name: to}, vault{1}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDeliveriesWaitAreTakenOnceAndComeBackPastTheLimit(t *testing.T) {
	room := gametest.New(t, postOffice)
	ada, bo := room.Join("ada"), room.Join("bo")
	bo.Leave()
	send(t, ada, "BO", 201)
	send(t, ada, "nobody", 1)
	if err := room.Records().Deliver(gameserver.Recipient{Character: bo.Player.Character()}, vault{1000}); err != nil {
		t.Fatal(err)
	}
	room.Tick(5)
	if got, want := letterboxOf(ada).Notes, []string{"ada/deliveries_full", "ada/character_not_found"}; !slices.Equal(got, want) {
		t.Errorf("ada got %q, want %q", got, want)
	}
	// The first stay ends when only some pages are taken.
	for _, ticks := range []int{1, 20, 20} {
		bo = room.Join("bo")
		room.Tick(ticks)
		if gold := letterboxOf(bo).Gold; (ticks == 1) != (0 < gold && gold < 200) || ticks > 1 && gold != 1200 {
			t.Errorf("after %d ticks bo has %d gold", ticks, gold)
		}
		bo.Leave()
	}
}

func TestADeliveryThatWasLeftIsOfferedWhenRulesAsk(t *testing.T) {
	room := gametest.New(t, postOffice)
	ada, bo := room.Join("ada"), room.Join("bo")
	letterboxOf(bo).Space = 1
	send(t, ada, "bo", 2)
	room.Tick(5)
	letterboxOf(bo).Space = 5
	if room.Tick(5); letterboxOf(bo).Gold != 1 {
		t.Errorf("bo has %+v before the check", letterboxOf(bo))
	}
	bo.Player.CheckDeliveries()
	bo.Player.CheckDeliveries()
	if room.Tick(5); letterboxOf(bo).Gold != 2 {
		t.Errorf("bo has %+v after the check", letterboxOf(bo))
	}
}

func TestADeliveryThatCannotBeSentSaysSo(t *testing.T) {
	room := gametest.New(t, postOffice)
	ada, to := room.Join("ada"), gameserver.Recipient{Name: "ada"}
	tooLarge := ada.Player.Deliver(to, map[string]string{"text": strings.Repeat("x", 16<<10)})
	noDictionary := ada.Player.Deliver(to, 5)
	ada.Leave()
	for want, err := range map[string]error{"delivery_too_large": tooLarge, "a Dictionary": noDictionary, "player_left": ada.Player.Deliver(to, nil)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOthersMailCannotFillASave(t *testing.T) {
	type letter struct{ Text string }
	mailOf := func(p *gameserver.Player) *[]letter { return gameserver.Saved(p, "mail", []letter{}) }
	room := gametest.New(t, func(room *gameserver.Room) {
		room.OnDelivery(func(p *gameserver.Player, d *gameserver.Delivery) bool {
			var got letter
			err := d.Decode(&got)
			*mailOf(p) = append(*mailOf(p), got)
			return err == nil
		})
	})
	ada, bo := room.Join("ada"), room.Join("bo")
	// 17 of these fit into 256 KiB.
	for range 40 {
		if err := ada.Player.Deliver(gameserver.Recipient{Name: "bo"}, letter{strings.Repeat("x", 15_000)}); err != nil {
			t.Fatal(err)
		}
	}
	for _, want := range []int{17, 17, 6, 0} {
		if room.Tick(10); len(*mailOf(bo.Player)) != want {
			t.Errorf("bo has %d letters, want %d", len(*mailOf(bo.Player)), want)
		}
		*mailOf(bo.Player) = nil
		bo.Player.CheckDeliveries()
	}
}
