package gameserver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func noRules(*gameserver.Room) {}

func inYard() gametest.Option { return gametest.WithLevel("testdata/yard.level.json") }

func codeOf(err error) string {
	if coded, ok := errors.AsType[*gameserver.Error](err); ok {
		return coded.Code
	}
	return fmt.Sprint(err)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func sees(client *gametest.Client, entity *gameserver.Entity) bool {
	_, inView := client.Sees(entity)
	return inView
}

func TestHooksRunInOrderOverAPlayersStay(t *testing.T) {
	var calls []string
	room := gametest.New(t, func(room *gameserver.Room) {
		note := func(name string) func(*gameserver.Player) {
			return func(p *gameserver.Player) { calls = append(calls, name+" "+p.Name()) }
		}
		room.OnAdmit(func(p *gameserver.Player) error { note("admit")(p); return nil })
		room.OnJoin(note("join"))
		room.OnReady(note("ready"))
		room.OnLeave(note("leave"))
		room.OnSave(note("save"))
		room.OnRemove(func(e *gameserver.Entity) { calls = append(calls, "remove "+e.Kind()) })
		room.OnClose(func() { calls = append(calls, "close") })
	})
	ana := room.Join("ana")
	ana.Player.Spawn("pet", gameserver.Vec{})
	room.Close("the match is over")
	room.Tick(1)
	expect(t, "calls", fmt.Sprint(calls), "[admit ana join ana ready ana close leave ana save ana remove player remove pet]")
	expect(t, "goodbye", ana.Goodbye().Error(), "room_closed: the match is over")
	expect(t, "open", room.IsOpen(), false)
}

func TestARoomTurnsPlayersAwayWithTheReason(t *testing.T) {
	room := gametest.New(t, func(room *gameserver.Room) {
		room.OnAdmit(func(p *gameserver.Player) error {
			return map[string]error{"novice": gameserver.Fail("too_weak", "reach level 5 first"), "unlucky": errors.New("a secret cause")}[p.Name()]
		})
	}, inYard())
	refusal := func(name string) string { _, err := room.Connect(name); return fmt.Sprint(err) }
	expect(t, "a rule", refusal("novice"), "too_weak: reach level 5 first")
	expect(t, "a plain error", refusal("unlucky"), "internal: the server failed; its log has the cause")
	room.SetLocked(true)
	expect(t, "locked", refusal("ana"), "room_locked: the room is locked")
	room.SetLocked(false)
	room.Join("ana")
	room.Join("bo")
	room.Join("cy")
	expect(t, "full", refusal("di"), "room_full: the room is full: it takes 3 players")
	expect(t, "entities", len(room.Entities()), 3)
}

func TestAPlayerIsHiddenUntilTheSceneLoadsOrTheWaitEnds(t *testing.T) {
	room := gametest.New(t, noRules, inYard())
	ana := room.Join("ana")
	quick, _ := room.Connect("quick")
	slow, _ := room.Connect("slow")
	room.Wait(29 * time.Second)
	expect(t, "seen while loading", sees(ana, quick.Player.Entity) || sees(ana, slow.Player.Entity), false)
	expect(t, "found while loading", len(room.PlayersNear(gameserver.Vec{}, 1000)), 1)
	quick.Ready()
	expect(t, "seen when ready", sees(ana, quick.Player.Entity), true)
	room.Wait(time.Second)
	expect(t, "seen after the timeout", sees(ana, slow.Player.Entity), true)
}

func TestAnEmptyRoomCloses(t *testing.T) {
	room := gametest.New(t, noRules)
	ana := room.Join("ana")
	room.Wait(time.Minute)
	ana.Leave()
	room.Wait(29 * time.Second)
	expect(t, "open after 29 s", room.IsOpen(), true)
	room.Wait(time.Second)
	expect(t, "open after 30 s", room.IsOpen(), false)
}

func TestShutdownEndsARoomButLetsAMatchFinish(t *testing.T) {
	for _, match := range []bool{false, true} {
		room := gametest.New(t, func(room *gameserver.Room) { room.SetMatch(match) })
		ana := room.Join("ana")
		room.Shutdown()
		expect(t, "open after shutdown", room.IsOpen(), match)
		room.SetMatch(false)
		room.Tick(1)
		expect(t, "goodbye", codeOf(ana.Goodbye()), "shutting_down")
	}
}

func TestTimersRunOnTimeAndInOrder(t *testing.T) {
	var calls []string
	room := gametest.New(t, noRules)
	began := room.Now()
	note := func(name string) func() {
		return func() { calls = append(calls, fmt.Sprint(name, room.Now().Sub(began).Milliseconds())) }
	}
	every := room.Every(120*time.Millisecond, note("every"))
	room.After(100*time.Millisecond, note("first"))
	room.After(100*time.Millisecond, note("second"))
	room.After(100*time.Millisecond, note("stopped")).Stop()
	room.After(0, func() { room.After(0, note("nested")) })
	room.After(410*time.Millisecond, every.Stop)
	room.Wait(time.Second)
	expect(t, "calls", fmt.Sprint(calls), "[nested100 first100 second100 every150 every250 every400]")
}

func TestSlowWorkReportsBackOnALaterTick(t *testing.T) {
	room := gametest.New(t, noRules)
	var got []int
	gameserver.Go(room.Room, func(context.Context) (int, error) { return 7, nil }, func(n int, _ error) { got = append(got, n) })
	expect(t, "before a tick", len(got), 0)
	room.Tick(2)
	expect(t, "after", fmt.Sprint(got), "[7]")
}

func TestEntitiesCoastTeleportAndAreFoundNearestFirst(t *testing.T) {
	room := gametest.New(t, noRules, inYard())
	ana := room.Join("ana")
	arrow, rock := room.Spawn("arrow", gameserver.Vec{}), room.Spawn("rock", gameserver.Vec{X: 30})
	arrow.SetVelocity(gameserver.Vec{X: 100})
	room.Wait(time.Second)
	at, _ := ana.Sees(arrow)
	expect(t, "the arrow", at, gameserver.Vec{X: 100})
	expect(t, "near", slices.Equal(room.Near(gameserver.Vec{X: 90}, 70), []*gameserver.Entity{arrow, rock}), true)
	expect(t, "rewound", arrow.DrawnAt(room.Now().Add(-525*time.Millisecond), room.Now()), gameserver.Vec{X: 47.5})
	rock.Teleport(gameserver.Vec{X: 900})
	arrow.Remove()
	room.Tick(1)
	expect(t, "still in view", sees(ana, rock) || sees(ana, arrow), false)
	expect(t, "by id", room.Entity(arrow.ID()), nil)
}

func TestWallsBlockSightAndCanBeSwitched(t *testing.T) {
	room := gametest.New(t, noRules, inYard())
	origin, pastGate := gameserver.Vec{}, gameserver.Vec{Y: -300}
	expect(t, "through the fence", room.LineOfSight(origin, gameserver.Vec{X: 300}), false)
	expect(t, "through the shut gate", room.LineOfSight(origin, pastGate), false)
	expect(t, "opening", room.SetWall("Gate", false), nil)
	room.Wait(200 * time.Millisecond)
	expect(t, "through the open gate", room.LineOfSight(origin, pastGate), true)
	expect(t, "an unknown wall fails", room.SetWall("Portcullis", false) != nil, true)
}

func TestAPlayerWalksThroughAnAreaAndIntoAWall(t *testing.T) {
	var calls []string
	room := gametest.New(t, func(room *gameserver.Room) {
		room.OnEnter(func(_ *gameserver.Player, area *gameserver.Node) { calls = append(calls, "enter "+area.Name) })
		room.OnExit(func(_ *gameserver.Player, area *gameserver.Node) { calls = append(calls, "exit "+area.Name) })
	}, inYard())
	ana := room.Join("ana")
	ana.Walk(gameserver.Vec{Y: 1}, time.Second)
	expect(t, "calls", fmt.Sprint(calls), "[enter Pond exit Pond]")
	ana.Player.Respawn("East")
	ana.Walk(gameserver.Vec{X: 1}, 2*time.Second)
	if x := ana.Player.Position().X; x < 191 || x > 192 {
		t.Errorf("the player stopped at %v, want against the fence at 192", x)
	}
}

func TestTravelHidesThePlayerAndRemembersTheSpawnPoint(t *testing.T) {
	room := gametest.New(t, noRules)
	ana, bo := room.Join("ana"), room.Join("bo")
	ana.Player.GoTo("yard", "West")
	expect(t, "hidden at once", ana.Player.IsHidden(), true)
	room.Tick(2)
	expect(t, "destination", fmt.Sprint(ana.Destination()), "yardWest")
	expect(t, "goodbye", codeOf(ana.Goodbye()), "moved")
	expect(t, "the other player stays", bo.Goodbye(), nil)

	yard := gametest.New(t, noRules, inYard(), gametest.WithSavesOf(room))
	expect(t, "arrival with no ticket", yard.Join("ana").Player.Position(), gameserver.Vec{X: -300})
}

func TestAPlayerWhoWalksOffWhileLoadingIsHiddenNoLonger(t *testing.T) {
	for mode, options := range map[string][]gametest.Option{"the yard": {inYard()}, "the lobby": nil} {
		room := gametest.New(t, noRules, options...)
		sneak, _ := room.Connect("sneak")
		sneak.Player.Teleport(gameserver.Vec{X: -100})
		room.Wait(time.Second)
		expect(t, mode+": hidden after the game moved them", sneak.Player.IsHidden(), true)
		sneak.Walk(gameserver.Vec{X: 1}, 500*time.Millisecond)
		expect(t, mode+": hidden after walking", sneak.Player.IsHidden(), false)
	}
}

func TestAGroupIsSentOnTogetherAndOnce(t *testing.T) {
	room := gametest.New(t, noRules)
	ana, bo, cy := room.Join("ana"), room.Join("bo"), room.Join("cy")
	room.GoTogether([]*gameserver.Player{ana.Player, bo.Player, ana.Player}, "yard", "West")
	bo.Player.GoTo("cave", "")
	room.Tick(2)
	expect(t, "destinations", fmt.Sprint(ana.Destination())+" "+fmt.Sprint(bo.Destination()), "yardWest yardWest")
	expect(t, "goodbyes", fmt.Sprintln(codeOf(ana.Goodbye()), codeOf(bo.Goodbye()), cy.Goodbye()), "moved moved <nil>\n")
}
