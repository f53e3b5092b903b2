package rules_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

// The view is 600, and the dummy is 900 from its attacker. Only the one in the middle sees both.
func TestAnEventNamesNothingBeyondTheViewersView(t *testing.T) {
	for _, byServer := range []bool{false, true} {
		d := newDuel(t, newScene(nil), pinpoint(), vec{X: 900}, vec{})
		watcherAt := func(x float64) *gametest.Client {
			watcher := d.Join(fmt.Sprint("at", x))
			watcher.Player.Teleport(vec{X: x})
			return watcher
		}
		behind, middle, beyond := watcherAt(-100), watcherAt(450), watcherAt(1000)
		d.Tick(2)
		attacker := d.ana.Player.Entity
		if byServer {
			d.stock.Abilities.Cast(attacker, &rules.Ability{Name: "blow", Form: rules.Targeted, MaxRange: 2000, Damage: 10}, d.dummy)
			d.Tick(1)
		} else {
			expect(t, "the use", d.use(d.stampAgo(0, 0), d.dummy.Position()), "ok")
		}
		got := func(watcher *gametest.Client, of *gameserver.Entity, event string) string {
			return fmt.Sprint(gametest.Events[fields](watcher, of, event))
		}
		expect(t, "the cast, in view", got(middle, attacker, "cast"), fmt.Sprintf("[map[ability:blow aim:{900 0 0} target:%d]]", d.dummy.ID()))
		expect(t, "the cast, out of view", got(behind, attacker, "cast"), "[map[ability:blow aim:{8 0 0} target:0]]")
		expect(t, "the attacker's own cast", got(d.ana, attacker, "cast"), "[]")
		expect(t, "the hurt, in view", got(middle, d.dummy, "hurt"), fmt.Sprintf("[map[amount:10 by:%d]]", attacker.ID()))
		expect(t, "the hurt, out of view", got(beyond, d.dummy, "hurt"), "[map[amount:10 by:0]]")
	}
}
