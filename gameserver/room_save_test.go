package gameserver_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

type farmSave struct {
	Plots int
	Crops []string
}

func farmOf(room *gameserver.Room) *farmSave {
	return gameserver.RoomSaved(room, "farm", farmSave{Plots: 4})
}

func farmRules(room *gameserver.Room) {
	farm := farmOf(room)
	room.OnAdmit(func(p *gameserver.Player) error {
		if p.Name() == "mallory" && room.Key() != "mallory" {
			return gameserver.Fail("keep_out", "this is not your farm")
		}
		return nil
	})
	gameserver.Listen(room, "plant", func(p *gameserver.Player, crop string) error {
		*gameserver.Saved(p, "seeds", 10)--
		farm.Crops = append(farm.Crops, crop)
		return nil
	})
	gameserver.Listen(room, "clear", func(*gameserver.Player, any) error { farm.Crops = nil; return nil })
	gameserver.Listen(room, "crash", func(*gameserver.Player, any) error { panic("halfway") })
}

func codeIn(err error) string {
	if coded, ok := errors.AsType[*gameserver.Error](err); ok {
		return coded.Code
	}
	return ""
}

func plant(c *gametest.Client, crop string) (code string) {
	_, err := gametest.Request[any](c, "plant", crop)
	return codeIn(err)
}

func TestARoomsSaveIsStoredWithItsPlayersAndOnlyUnderItsKey(t *testing.T) {
	first := gametest.New(t, farmRules, gametest.WithKey("ada"), gametest.AllowCrash())
	if _, err := first.Connect("mallory"); codeIn(err) != "keep_out" {
		t.Errorf("the visitor got %v", err)
	}
	ada := first.Join("ada")
	plant(ada, "corn")
	first.Wait(10 * time.Second)
	plant(ada, "rye")
	ada.Send("crash", nil)
	first.Tick(1)

	again := gametest.New(t, farmRules, gametest.WithKey("ada"), gametest.WithSavesOf(first))
	if crops, seeds := farmOf(again.Room).Crops, *gameserver.Saved(again.Join("ada").Player, "seeds", 10); len(crops) != 1 || seeds != 9 {
		t.Errorf("after the crash the farm has %v, and she has %d seeds", crops, seeds)
	}
	for _, key := range []string{"bo", ""} {
		if crops := farmOf(gametest.New(t, farmRules, gametest.WithKey(key), gametest.WithSavesOf(first)).Room).Crops; len(crops) != 0 {
			t.Errorf("the room %q has %v", key, crops)
		}
	}
}

func TestARoomThatIsUntouchedOrLetsNobodyInStoresNothing(t *testing.T) {
	for name, visit := range map[string]struct {
		play     func(*gametest.Room)
		isStored bool
	}{
		"untouched": {func(room *gametest.Room) { room.Join("ada").Leave() }, false},
		"refused":   {func(room *gametest.Room) { farmOf(room.Room).Plots++; _, _ = room.Connect("mallory") }, false},
		"changed":   {func(room *gametest.Room) { farmOf(room.Room).Plots++; room.Join("ada").Leave() }, true},
	} {
		room := gametest.New(t, farmRules, gametest.WithKey("ada"))
		visit.play(room)
		room.Shutdown()
		stored := gametest.New(t, func(*gameserver.Room) {}, gametest.WithKey("ada"), gametest.WithSavesOf(room))
		if parts := gameserver.EncodedRoomSave(stored.Room, nil).Keys(); len(parts) > 0 != visit.isStored {
			t.Errorf("%s: the record %s has %v", name, service.RoomSaveKey("lobby", "ada"), parts)
		}
	}
}

func TestAFullRoomSaveRefusesWhatMakesItGrow(t *testing.T) {
	room := gametest.New(t, farmRules, gametest.WithKey("ada"))
	ada, crop, planted := room.Join("ada"), strings.Repeat("x", 40<<10), 0
	for planted < 20 && plant(ada, crop) == "" {
		planted++
	}
	if code := plant(ada, crop); code != "save_too_large" || planted > 8 {
		t.Fatalf("after %d crops of 40 KiB, planting gives %q", planted, code)
	}
	_, err := gametest.Request[any](ada, "clear", nil)
	testkit.Must(t, err)
	if code := plant(ada, crop); code != "" {
		t.Errorf("planting in the cleared farm gives %q", code)
	}
}

func TestARoomSaveThatDoesNotFitIsLeftAsItIs(t *testing.T) {
	first := gametest.New(t, farmRules, gametest.WithKey("ada"))
	plant(first.Join("ada"), "corn")
	first.Shutdown()
	misread := gametest.New(t, func(*gameserver.Room) {}, gametest.WithKey("ada"), gametest.WithSavesOf(first))
	ada := misread.Join("ada")
	misread.After(0, func() { gameserver.RoomSaved(misread.Room, "farm", 0) })
	misread.Tick(2)
	again := gametest.New(t, farmRules, gametest.WithKey("ada"), gametest.WithSavesOf(first))
	if code, crops := codeIn(ada.Goodbye()), farmOf(again.Room).Crops; code != "save_unreadable" || len(crops) != 1 {
		t.Errorf("the goodbye is %q, and the farm has %v", code, crops)
	}
}

func TestRulesSendPlayersToAKeyOrToARoomWithSettings(t *testing.T) {
	type dungeon struct{ Floor int }
	room := gametest.New(t, farmRules, gametest.WithSettings(dungeon{99}))
	ada, bo, cy := room.Join("ada"), room.Join("bo"), room.Join("cy")
	ada.Player.GoToKey("farm", "ada", "gate")
	testkit.Must(t, room.GoTogetherWith([]*gameserver.Player{bo.Player}, "cave", "", dungeon{3}))
	cy.Player.GoToKey("farm", "", "")
	room.Tick(2)
	key, _ := ada.DestinationRoom()
	if _, settings := bo.DestinationRoom(); key != "ada" || settings["Floor"] != 3.0 || cy.Goodbye() != nil {
		t.Errorf("the key is %q, the settings are %v, and the one with no key got %v", key, settings, cy.Goodbye())
	}
	var forged, trusted dungeon
	testkit.Must(t, room.TrustedSettings(&forged))
	testkit.Must(t, gametest.New(t, farmRules, gametest.WithTrustedSettings(dungeon{3})).TrustedSettings(&trusted))
	if forged.Floor != 0 || trusted.Floor != 3 {
		t.Errorf("a client's floor is trusted as %d, and the rules' as %d", forged.Floor, trusted.Floor)
	}
}
