package gameserver_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

type vault struct{ Gold int }

// settled runs ticks until a call of Records has reported, and returns the code of its failure or "".
func settled(t *testing.T, room *gametest.Room, start func(done func(error))) (code string) {
	t.Helper()
	isDone := false
	start(func(err error) {
		isDone = true
		if coded, ok := errors.AsType[*gameserver.Error](err); ok {
			code = coded.Code
		} else if err != nil {
			code = err.Error()
		}
	})
	if isDone {
		t.Fatal("done ran before the next tick")
	}
	for ticks := 0; !isDone; ticks++ {
		if room.Tick(1); ticks > 300 {
			t.Fatal("done never ran")
		}
	}
	return code
}

func addGold(amount int) func(*gameserver.Record) error {
	return func(record *gameserver.Record) error {
		var v vault
		if err := record.Decode(&v); err != nil {
			return err
		}
		return record.Set(vault{v.Gold + amount})
	}
}

func wantVault(t *testing.T, room *gametest.Room, key string, gold int, version int64) {
	t.Helper()
	settled(t, room, func(done func(error)) {
		room.Records().Read(key, func(record *gameserver.Record, err error) {
			var v vault
			if err != nil || record.Decode(&v) != nil || v.Gold != gold || record.Version != version {
				t.Errorf("%s has %+v, %+v and %v, want %d gold in version %d", key, v, record, err, gold, version)
			}
			done(nil)
		})
	})
}

func TestUpdatesOfARecordShareALeaseAndRunInOrder(t *testing.T) {
	room := gametest.New(t, noRules)
	var order []int
	for i := range 100 {
		room.Records().Update("bank", addGold(1), func(error) { order = append(order, i) })
	}
	if room.Tick(2); len(order) != 100 || !slices.IsSorted(order) {
		t.Errorf("after two ticks these ran: %v", order)
	}
	wantVault(t, gametest.New(t, noRules, gametest.WithSavesOf(room)), "bank", 100, 100)
}

func TestALoopOfUpdatesLetsTheTickEnd(t *testing.T) {
	room := gametest.New(t, noRules)
	runs := 0
	var again func(error)
	again = func(error) {
		runs++
		room.Records().Update("bank", addGold(1), again)
	}
	room.Records().Update("bank", addGold(1), again)
	if room.Tick(5); runs != 5 {
		t.Errorf("%d updates ran in 5 ticks", runs)
	}
}

func TestAFailedUpdateLeavesTheRecord(t *testing.T) {
	room := gametest.New(t, noRules)
	records, ada := room.Records(), room.Join("ada")
	wallet := gameserver.Saved(ada.Player, "wallet", vault{10})
	records.Update("bank", addGold(5), nil)
	for code, change := range map[string]func(*gameserver.Record) error{
		"shut":             func(r *gameserver.Record) error { return errors.Join(r.Set(vault{}), gameserver.Fail("shut", "")) },
		"record_too_large": func(r *gameserver.Record) error { return r.Set(map[string]string{"log": strings.Repeat("x", 256<<10)}) },
		"a Dictionary":     func(r *gameserver.Record) error { return r.Set([]int{1}) },
	} {
		if got := settled(t, room, func(done func(error)) { records.Update("bank", change, done) }); !strings.Contains(got, code) {
			t.Errorf("got %q, want %q", got, code)
		}
	}
	// The other room is not ticked, so it keeps the lease until Ada is gone.
	other := gametest.New(t, noRules, gametest.WithSavesOf(room))
	other.Records().Update("bank", addGold(0), nil)
	got := settled(t, room, func(done func(error)) {
		records.Update("bank", func(r *gameserver.Record) error {
			wallet.Gold -= 10
			return addGold(10)(r)
		}, done)
		ada.Leave()
		other.Tick(1)
	})
	if got != "player_left" {
		t.Errorf("a deposit of one who has left gave %q", got)
	}
	wantVault(t, room, "bank", 5, 1)
}

func TestAnUpdateGivesUpOnAHeldRecordAndHarmsNoOther(t *testing.T) {
	holder := gametest.New(t, noRules)
	holder.Records().Update("bank", addGold(1), nil)
	room := gametest.New(t, noRules, gametest.WithSavesOf(holder))
	began := room.Now()
	code := settled(t, room, func(done func(error)) {
		room.Records().Update("bank", addGold(100), done)
		for range 1023 {
			room.Records().Update("bank", addGold(100), func(error) {})
		}
		if code := settled(t, room, func(done func(error)) { room.Records().Delete("bank", done) }); code != "rate_limited" {
			t.Errorf("one update too many gave %q", code)
		}
	})
	if waited := room.Now().Sub(began); code != "record_busy" || waited != 10*time.Second {
		t.Errorf("got %q after %v", code, waited)
	}
	holder.Tick(1)
	room.Records().Update("bank", addGold(2), nil)
	room.Tick(2)
	wantVault(t, room, "bank", 3, 2)
}

func TestBadKeysAreRefused(t *testing.T) {
	room := gametest.New(t, noRules)
	records := room.Records()
	for _, key := range []string{"", "@rooms/farm/ada", "a\x00b", "\xff", strings.Repeat("k", 257)} {
		for _, call := range []func(func(error)){
			func(done func(error)) { records.Delete(key, done) },
			func(done func(error)) { records.Read(key, func(_ *gameserver.Record, err error) { done(err) }) },
			func(done func(error)) { records.Count(key, func(_ int64, err error) { done(err) }) },
			func(done func(error)) { room.After(0, func() { done(records.Add(key, 1)) }) },
		} {
			if code := settled(t, room, call); code != "bad_key" {
				t.Errorf("the key %q gave %q", key, code)
			}
		}
	}
	if code := settled(t, room, func(done func(error)) { records.UpdateMany([]string{"a", "a"}, nil, done) }); code != "bad_key" {
		t.Errorf("one key twice gave %q", code)
	}
}

func TestARoomReadsItsOwnChanges(t *testing.T) {
	room := gametest.New(t, noRules)
	records := room.Records()
	for _, key := range []string{"lots/b", "lots/a", "lots/c", "other"} {
		records.Update(key, addGold(1), nil)
	}
	records.SetPublic("lots/b", true, nil)
	settled(t, room, func(done func(error)) { records.Delete("lots/c", done) })
	var pages []string
	for after := ""; len(pages) == 0 || after != ""; {
		settled(t, room, func(done func(error)) {
			records.List("lots/", after, 1, func(page []*gameserver.Record, next string, err error) {
				pages, after = append(pages, fmt.Sprint(len(page), page[0].Key, page[0].IsPublic)), next
				done(err)
			})
		})
	}
	if want := []string{"1lots/afalse", "1lots/btrue"}; !slices.Equal(pages, want) {
		t.Errorf("got %q, want %q", pages, want)
	}
	_, _ = records.Add("kills", 5), records.Add("kills", -2)
	settled(t, room, func(done func(error)) {
		records.Count("kills", func(count int64, err error) {
			if done(err); count != 3 {
				t.Errorf("the counter is %d", count)
			}
		})
	})
}

func TestAClosingRoomFinishesItsUpdates(t *testing.T) {
	room := gametest.New(t, func(r *gameserver.Room) { r.OnClose(func() { r.Records().Update("bank", addGold(7), nil) }) })
	room.Close("")
	if room.Tick(3); room.IsOpen() {
		t.Error("the room is still open")
	}
	wantVault(t, gametest.New(t, noRules, gametest.WithSavesOf(room)), "bank", 7, 1)
}

func TestUpdatesShareAGrantThoughEachIsFollowedByAnother(t *testing.T) {
	room := gametest.New(t, func(*gameserver.Room) {})
	const loops = 20
	made := 0
	var update func(error)
	update = func(error) {
		room.Records().Update("bank", func(record *gameserver.Record) error {
			made++
			return record.Set(vault{made})
		}, update)
	}
	for range loops {
		update(nil)
	}
	for round := 1; round <= 3; round++ {
		if room.Tick(1); made != round*loops {
			t.Fatalf("after %d ticks, %d updates were made", round, made)
		}
	}
	update = nil
}
