package scripted_test

import (
	"flag"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

const fewShots = 90

var (
	shotCount = flag.Int("shots", fewShots, "how many shots each shooter fires, at 15 a second")
	shotLink  = flag.String("link", "wifi", "the link of both players on the range")
)

// shot is one of gunner.gd's or archer.gd's. Its points are x and z.
type shot struct {
	Eye, Aim       [2]float64
	Hit, Unrewound string
	Age            float64
	// Skipped says that the room had just fallen so far behind that it skipped ticks.
	Skipped bool
}

func (s shot) isInTime(rewindLimit time.Duration) bool {
	return s.Age <= rewindLimit.Seconds() && !s.Skipped
}

// pastPillar is how far the shot passes beside the range's pillar, or with a minus, through it.
func (s shot) pastPillar() float64 {
	xAt := func(z float64) float64 { return s.Eye[0] + (s.Aim[0]-s.Eye[0])*(z-s.Eye[1])/(s.Aim[1]-s.Eye[1]) }
	return min(math.Abs(xAt(-9.9)-1), math.Abs(xAt(-10.1)-1)) - 0.5
}

func serveRewinding(t *testing.T, link string, rewindLimit time.Duration) world {
	t.Helper()
	return serve(t, stack.Options{Link: link, Game: func(room *gameserver.Room) {
		rules.Standard(room)
		abilities, _ := gameserver.Find[*rules.Abilities](room)
		abilities.RewindLimit = rewindLimit
	}})
}

func TestAShooterHitsTheDrawnHeadOfAStrafingTargetAndNeverThroughAWall(t *testing.T) {
	t.Run("floor", func(t *testing.T) { duel(t, "floor", 1) })
	// In a stall of the link, a game and the server may differ on whether the target still rides.
	t.Run("lift", func(t *testing.T) { duel(t, "lift", 15) })
}

func duel(t *testing.T, ground string, percentOfMisses int) {
	t.Helper()
	const edge = 0.001
	// The short form shares its machine, whose stalls are no part of the link. The long one has the default limit.
	rewindLimit := 1500 * time.Millisecond
	if *shotCount > fewShots {
		rewindLimit = 600 * time.Millisecond
	}
	w := serveRewinding(t, *shotLink, rewindLimit)
	game, _ := project(t)
	player := testkit.Godot{Project: game, Script: "res://duellist.gd", Args: []string{w.URL, "target", ground}, Flags: []string{"--max-fps", "60"}}
	player.Start(t).Await("standing", nil)
	player.Args = []string{w.URL, "shooter", strconv.Itoa(*shotCount)}
	shooter := player.Start(t)
	if *shotCount > fewShots {
		// Await's patience is shorter than the run.
		time.Sleep(time.Duration(*shotCount) * time.Second / 15)
	}
	var played struct {
		Fired, Judged []shot
		Shown, Damage int
		Darts         [3]int
		Heights       []float64
	}
	shooter.Await("shot", &played)
	const deckTop = 0.1
	if slices.Sort(played.Heights); ground == "lift" && math.Abs(played.Heights[len(played.Heights)/2]-deckTop) > 0.01 {
		t.Errorf("a rider was drawn at these heights over the lift: %.2f", played.Heights)
	}

	var open, hidden, hits, unrewound, inTime, hitsInTime, hurting int
	for _, s := range played.Fired {
		if s.pastPillar() > edge {
			if open++; s.Hit != "Head" {
				t.Errorf("the shooter's own game missed: %+v", s)
			}
		}
	}
	count := func(total *int, holds bool) {
		if holds {
			*total++
		}
	}
	for _, s := range played.Judged {
		count(&hurting, s.Hit == "Head" || s.Hit == "Chest")
		if s.pastPillar() < -edge {
			if hidden++; s.Hit != "Pillar" {
				t.Errorf("a shot passed through the pillar: %+v", s)
			}
		} else if s.pastPillar() > edge {
			count(&hits, s.Hit == "Head")
			count(&unrewound, s.Unrewound == "Head")
			isInTime := s.isInTime(rewindLimit)
			count(&inTime, isInTime)
			count(&hitsInTime, isInTime && s.Hit == "Head")
		}
	}
	t.Logf("%s: %d of %d shots in the open hit the head (%.1f%%), and %d of the %d that were judged inside the rewind limit; %d would have with no rewinding; the pillar stopped all %d at a hidden head; the server took %d of %d",
		*shotLink, hits, open, 100*float64(hits)/float64(open), hitsInTime, inTime, unrewound, hidden, len(played.Judged), len(played.Fired))
	// A short run may be mostly one stall of a busy machine, and in so few shots one miss is over 1%.
	if misses := inTime - hitsInTime; inTime == 0 || misses > max(1, inTime*percentOfMisses/100) || unrewound > hits/2 {
		t.Error("shots are not judged by what the shooter saw")
	}
	if *shotCount > fewShots && *shotLink == "wifi" && (hits*100 < open*(100-percentOfMisses) || hidden == 0) {
		t.Errorf("want %d%% of all shots to hit, and some at a hidden head", 100-percentOfMisses)
	}
	if played.Shown != len(played.Fired) || played.Darts != [3]int{1, 1, 1} || played.Damage != hurting {
		t.Errorf("%d of %d shots showed, %d hits did %d damage, and the darts (at once, ever, sent) are %v",
			played.Shown, len(played.Fired), hurting, played.Damage, played.Darts)
	}
}

// stand puts a player of the range somewhere, and waits until the server shows them there.
func (g *guest) stand(place gameserver.Vec) {
	g.tb.Helper()
	own := g.Welcome().Entity
	g.wantReply("stand", gameserver.Vector3(place), nil)
	testkit.Must(g.tb, g.Await(g.patience(), func(mirror *wire.Mirror) bool {
		return mirror.Position(mirror.Find(own)).DistanceTo(place) < 0.1
	}))
}

func TestStockAbilitiesStopAtThe3DWallsOfAScriptedLevel(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada, bo := w.join("range"), w.join("range")
	use := func(ability string, aim gameserver.Vec) map[string]any {
		now := float64(ada.Now()) / 1e6
		return map[string]any{"ability": ability, "aim": gameserver.Vector3(aim), "target": bo.Welcome().Entity, "at": now, "view": now, "known": now}
	}
	// A stamp that is believed may be as old as the rewind limit.
	settle := func() {
		since := ada.Stats().Snapshots
		testkit.Eventually(t, "a second of ticks", func() bool { return ada.Stats().Snapshots > since+wire.TicksPerSecond })
	}
	behind, beside := gameserver.Vec{X: 1.5, Z: -15}, gameserver.Vec{X: -3, Z: -15}
	bo.stand(behind)
	settle()
	ada.wantRefusal("ability.use", use("smite", behind), "out_of_range")
	ada.wantReply("ability.use", use("bolt", behind), nil)
	settle()
	bo.stand(beside)
	settle()
	ada.wantReply("ability.use", use("smite", beside), nil)
	ada.wantReply("ability.use", use("bolt", beside), nil)
	ada.awaitProperty(bo.Welcome().Entity, "health", int64(100000-7-100))
}
