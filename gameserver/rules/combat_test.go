package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

const ms = time.Millisecond

// duel is one attacker at the origin, with one ability, and a dummy of radius 5.
type duel struct {
	*gametest.Room
	stock *rules.Stock
	ana   *gametest.Client
	dummy *gameserver.Entity
	hits  []time.Time
}

func newDuel(t *testing.T, field *scene, ability fields, at, velocity vec) *duel {
	t.Helper()
	ability["name"] = "blow"
	field.nodes[0]["values"] = fields{"max_health": 100, "abilities": []fields{resource(ability)}}
	d := &duel{}
	d.Room, d.stock = field.open(t)
	d.stock.Abilities.OnHit(func(rules.Hit) { d.hits = append(d.hits, d.Now()) })
	d.ana = d.Join("ana")
	d.dummy = d.Spawn("dummy", at)
	d.dummy.SetVelocity(velocity)
	d.stock.Stats.SetMaxHealth(d.dummy, 1_000_000)
	d.stock.Abilities.AddTarget(d.dummy, 5)
	d.Wait(time.Second)
	return d
}

// stampAgo is the stamp of a use that reaches the next tick so late, with the view so far before that tick.
func (d *duel) stampAgo(at, view time.Duration) rules.Stamp {
	seconds := func(ago time.Duration) float64 {
		return float64(d.Now().Add(gameserver.TickInterval-ago).UnixMicro()) / 1e6
	}
	return rules.Stamp{At: seconds(at), View: seconds(view), Known: seconds(view)}
}

func (d *duel) use(stamp rules.Stamp, aim vec) string {
	return ask(d.ana, "ability.use", rules.Use{Ability: "blow", Stamp: stamp, Aim: aim, Target: d.dummy.ID(), Shot: 7})
}

// dummyAgo is where the dummy, at its steady velocity, was so long before the next tick.
func (d *duel) dummyAgo(ago time.Duration) vec {
	return d.dummy.Position().Add(d.dummy.Velocity().Scale((gameserver.TickInterval - ago).Seconds()))
}

func pinpoint() fields { return fields{"form": "area", "max_range": 2000, "radius": 1, "cooldown": 0} }

func TestATargetIsRewoundToWhatTheAttackerSawButNotPastTheLimit(t *testing.T) {
	for _, c := range []struct {
		view, limit time.Duration
		hits        int
	}{{0, 600 * ms, 1}, {325 * ms, 600 * ms, 1}, {600 * ms, 600 * ms, 1}, {700 * ms, 600 * ms, 0}, {325 * ms, 0, 0}} {
		d := newDuel(t, newScene(nil), pinpoint(), vec{X: 100}, vec{Y: 200})
		d.stock.Abilities.RewindLimit = c.limit
		stamp := d.stampAgo(0, c.view)
		d.use(stamp, d.dummyAgo(c.view))
		expect(t, fmt.Sprintf("hits with a view %v old and a limit of %v", c.view, c.limit), len(d.hits), c.hits)
	}
}

func TestAStampIsHeldInsideItsBounds(t *testing.T) {
	now := time.Unix(1000, 0)
	for name, c := range map[string]struct {
		stamp      rules.Stamp
		lastAction time.Duration
		want       string
	}{
		"honest":                 {rules.Stamp{At: 999.9, View: 999.75, Known: 999.8}, time.Hour, "100ms 250ms 200ms"},
		"from the future":        {rules.Stamp{At: 1e300, View: 1001, Known: 1001}, time.Hour, "0s 0s 0s"},
		"too old":                {rules.Stamp{At: 0, View: -1e300, Known: 5}, time.Hour, "600ms 600ms 850ms"},
		"before the last action": {rules.Stamp{At: 999.5, View: 999.5, Known: 999.5}, 200 * ms, "200ms 500ms 500ms"},
		"a view after the act":   {rules.Stamp{At: 999.7, View: 999.9, Known: 999.9}, time.Hour, "300ms 300ms 100ms"},
	} {
		m := c.stamp.Believe(now, now.Add(-c.lastAction), 600*ms)
		expect(t, name, fmt.Sprint(now.Sub(m.At), now.Sub(m.View), now.Sub(m.Known)), c.want)
	}
}

func TestCastTimeCountsFromTheStamp(t *testing.T) {
	for latency, want := range map[time.Duration]time.Duration{0: 500 * ms, 300 * ms: 200 * ms, 550 * ms: 0} {
		d := newDuel(t, newScene(nil), fields{"form": "targeted", "max_range": 200, "cast_time": 0.5}, vec{X: 100}, vec{})
		expect(t, "reply", d.use(d.stampAgo(latency, latency), vec{}), "ok")
		arrived := d.Now()
		d.Wait(time.Second)
		expect(t, fmt.Sprint("the wait after a latency of ", latency), d.hits[0].Sub(arrived), want)
	}
}

func TestCooldownCountsFromTheStamp(t *testing.T) {
	d := newDuel(t, newScene(nil), fields{"form": "targeted", "max_range": 200, "cooldown": 1}, vec{X: 100}, vec{})
	expect(t, "a use that a spike held for 400 ms", d.use(d.stampAgo(400*ms, 500*ms), vec{}), "ok")
	d.Wait(500 * ms)
	expect(t, "950 ms after its stamp", d.use(d.stampAgo(0, 0), vec{}), "on_cooldown")
	expect(t, "1 s after its stamp", d.use(d.stampAgo(0, 0), vec{}), "ok")
}

func TestNoForgedStampOrRejoinBeatsACooldown(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, forge := range map[string]func() time.Duration{
		"old":    func() time.Duration { return time.Hour },
		"future": func() time.Duration { return -time.Hour },
		"random": func() time.Duration { return time.Duration(random.NormFloat64() * float64(time.Second)) },
	} {
		d := newDuel(t, newScene(nil), fields{"form": "targeted", "max_range": 200, "cooldown": 1}, vec{X: 100}, vec{})
		for began := d.Now(); d.Now().Sub(began) < 20*time.Second; {
			if d.use(d.stampAgo(forge(), forge()), vec{}); random.IntN(10) == 0 {
				d.ana.Leave()
				d.ana = d.Join("ana")
			}
		}
		// The rewind limit is all that can be gained, once.
		for i, hit := range d.hits {
			if earliest := d.hits[0].Add(time.Duration(i)*time.Second - 600*ms); hit.Before(earliest) {
				t.Errorf("%s: use %d came %v too soon", name, i, earliest.Sub(hit))
			}
		}
		expect(t, name+": most uses went through", len(d.hits) >= 18, true)
	}
}

func TestAnExtrapolatedTargetCountsWhereverIsBestForTheAttacker(t *testing.T) {
	for name, c := range map[string]struct {
		known time.Duration
		aim   vec
		hits  int
	}{
		"aimed at the estimate":        {300 * ms, vec{X: 100, Y: 240}, 1},
		"aimed at the truth":           {300 * ms, vec{X: 140, Y: 200}, 1},
		"the client knew of the turn":  {100 * ms, vec{X: 100, Y: 240}, 0},
		"past the 250 ms of guesswork": {600 * ms, vec{X: 100, Y: 240}, 0},
	} {
		d := newDuel(t, newScene(nil), pinpoint(), vec{X: 100}, vec{Y: 200})
		d.dummy.SetVelocity(vec{X: 200})
		d.Wait(250 * ms)
		stamp := d.stampAgo(0, 100*ms)
		stamp.Known = d.stampAgo(0, c.known).View
		d.use(stamp, c.aim)
		expect(t, name, len(d.hits), c.hits)
	}
}

func TestTheChanceToHitFadesOverTheBand(t *testing.T) {
	for distance, want := range map[float64][2]int{104: {200, 200}, 115: {130, 170}, 135: {30, 70}, 146: {0, 0}} {
		d := newDuel(t, newScene(nil), fields{"form": "melee", "max_range": 100, "fade_band": 40, "cooldown": 0}, vec{X: distance}, vec{})
		for range 200 {
			d.use(d.stampAgo(0, 0), east)
		}
		if hits := len(d.hits); hits < want[0] || hits > want[1] {
			t.Errorf("at %v px, %d of 200 hit; want %d to %d", distance, hits, want[0], want[1])
		}
	}
}

func TestAnNPCIsPulledBackOnlyIfTheAbilitySaysSo(t *testing.T) {
	for _, pull := range []bool{true, false} {
		ability := pinpoint()
		ability["pull_back"] = pull
		d := newDuel(t, newScene(nil), ability, vec{X: 100}, vec{Y: 200})
		seen := d.dummyAgo(300 * ms)
		d.use(d.stampAgo(100*ms, 300*ms), seen)
		expect(t, "hits", len(d.hits), 1)
		expect(t, "pulled", d.dummy.Position().DistanceTo(seen) < 0.5, pull)
	}
}

func TestAnAttackerSwingsFromWhereTheyStoodAtTheStamp(t *testing.T) {
	d := newDuel(t, newScene(nil), fields{"form": "melee", "max_range": 40}, vec{X: -30}, vec{})
	d.ana.Hold(gametest.Input{Direction: east})
	d.Wait(400 * ms)
	d.use(d.stampAgo(450*ms, 500*ms), vec{X: -30})
	expect(t, "hits", len(d.hits), 1)
}

func TestAbilitiesRespectAimWallsAndSides(t *testing.T) {
	swing := func() fields { return fields{"form": "melee", "max_range": 120, "cooldown": 0} }
	d := newDuel(t, newScene(nil), swing(), vec{X: 100}, vec{})
	bo := d.Join("bo")
	d.use(d.stampAgo(0, 0), west)
	expect(t, "facing away", len(d.hits), 0)
	d.use(d.stampAgo(0, 0), east)
	expect(t, "facing it, beside an ally", fmt.Sprint(len(d.hits), d.stock.Stats.Health(bo.Player.Entity)), "1 100")
	d.stock.Abilities.PlayersHurtPlayers = true
	d.use(d.stampAgo(0, 0), east)
	expect(t, "beside a rival", d.stock.Stats.Health(bo.Player.Entity), 90)
	expect(t, "unknown", ask(d.ana, "ability.use", rules.Use{Ability: "wish"}), "unknown_ability")
	d.stock.Stats.Hurt(d.ana.Player.Entity, 100, nil)
	expect(t, "dead", d.use(d.stampAgo(0, 0), east), "cannot_act")

	for form, want := range map[string]string{"melee": "ok", "targeted": "out_of_range", "area": "out_of_range", "projectile": "ok"} {
		ability := swing()
		ability["form"] = form
		d = newDuel(t, newScene(nil).wall(50, -50, 52, 50), ability, vec{X: 100}, vec{})
		expect(t, form+" at a wall", d.use(d.stampAgo(0, 0), vec{X: 100}), want)
		d.Wait(time.Second)
		expect(t, form+" through a wall", len(d.hits), 0)
	}
}

func bolt() fields { return fields{"form": "projectile", "max_range": 500, "speed": 400, "radius": 2} }

func TestAProjectileMeetsItsTargetWhereTheShooterSawIt(t *testing.T) {
	for limit, want := range map[time.Duration]int{600 * ms: 1, 0: 0} {
		d := newDuel(t, newScene(nil), bolt(), vec{X: 200, Y: -260}, vec{Y: 200})
		d.stock.Abilities.RewindLimit = limit
		// The shooter sees the dummy at (200, -100), and leads it by the half second of flight.
		d.use(d.stampAgo(100*ms, 250*ms), vec{X: 200})
		expect(t, "the owner's number", property(d.ana, ofKind(d.Room, "blow")[0], "shot"), "7")
		d.Wait(2 * time.Second)
		expect(t, fmt.Sprint("hits with a limit of ", limit), len(d.hits), want)
		expect(t, "left over", len(ofKind(d.Room, "blow")), 0)
	}
}

func TestAProjectilesPathIsTheSameWithOnePlayerAndWithTwenty(t *testing.T) {
	pathWith := func(others int) (path []vec) {
		d := newDuel(t, newScene(nil), bolt(), vec{Y: 400}, vec{})
		var crowd []*gametest.Client
		for i := range others {
			crowd = append(crowd, d.Join(fmt.Sprint("other", i)))
			crowd[i].Hold(gametest.Input{Direction: west})
		}
		d.use(d.stampAgo(80*ms, 200*ms), vec{X: 3, Y: -4})
		for shot := ofKind(d.Room, "blow")[0]; !shot.IsRemoved(); d.Tick(1) {
			path = append(path, shot.Position())
			for _, other := range crowd {
				other.Send("ability.use", rules.Use{Ability: "blow", Aim: vec{X: -900}})
			}
		}
		return path
	}
	alone, crowded := pathWith(0), pathWith(19)
	if !slices.Equal(alone, crowded) || alone[len(alone)-1].DistanceTo(vec{X: 300, Y: -400}) > 1e-6 {
		t.Errorf("the paths differ, or end short:\n%v\n%v", alone, crowded)
	}
}

func TestAProjectileWaitsForItsOwnersSteps(t *testing.T) {
	d := newDuel(t, newScene(nil), bolt(), vec{Y: 400}, vec{})
	d.Join("bo").Hold(gametest.Input{Direction: west})
	d.use(d.stampAgo(0, 0), east)
	shot := ofKind(d.Room, "blow")[0]
	d.ana.SetStalled(true)
	d.Wait(200 * ms)
	stalled := shot.Position()
	d.Wait(300 * ms)
	expect(t, "while the owner's link is stalled", shot.Position(), stalled)
	d.ana.SetStalled(false)
	d.Wait(500 * ms)
	expect(t, "caught up", shot.Position().X > 300, true)
}

func TestNoForgedAimWidensASwing(t *testing.T) {
	for aim, want := range map[vec]string{west: "ok 1", {}: "ok 0", {Z: 1}: "ok 0", {X: 1, Z: 1e6}: "ok 0", {X: -1e30}: "bad_request 0"} {
		d := newDuel(t, newScene(nil), fields{"form": "melee", "max_range": 120, "arc": 180}, vec{X: -50}, vec{})
		reply := d.use(d.stampAgo(0, 0), aim)
		expect(t, fmt.Sprint("aiming at ", aim), fmt.Sprint(reply, " ", len(d.hits)), want)
	}
}

func TestATargetFasterThanAnyPlayerIsRewoundToo(t *testing.T) {
	d := newDuel(t, newScene(nil), fields{"form": "targeted", "max_range": 50}, vec{X: 20, Y: -1650}, vec{Y: 3000})
	expect(t, "reply", d.use(d.stampAgo(0, 500*ms), vec{}), "ok")
	expect(t, "hits", len(d.hits), 1)
}

func TestAPetCanAttackAnNPC(t *testing.T) {
	d := newDuel(t, newScene(nil), bolt(), vec{X: 100}, vec{})
	pet := d.ana.Player.Spawn("pet", vec{X: 80})
	d.stock.Abilities.CanHit = func(_, target *gameserver.Entity, _ *rules.Ability) bool { return target.Player() == nil }
	d.stock.Abilities.Cast(pet, &rules.Ability{Name: "nip", Form: rules.Targeted, Damage: 1, MaxRange: 30}, d.dummy)
	expect(t, "hits", len(d.hits), 1)
}
