package quota

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheStatedWaitIsEnoughAndNoLonger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := NewRate(3, time.Minute)
		for range 3 {
			if wait := limit.Take("a", 1, time.Now()); wait != 0 {
				t.Fatalf("within the limit, wait %s", wait)
			}
		}
		wait := limit.Take("a", 1, time.Now())
		time.Sleep(wait - 10*time.Millisecond)
		early := limit.Take("a", 1, time.Now())
		time.Sleep(10 * time.Millisecond)
		if late := limit.Take("a", 1, time.Now()); wait.Round(time.Second) != 20*time.Second || early == 0 || late != 0 {
			t.Errorf("told to wait %s; just before it %s, and after it %s", wait, early, late)
		}
	})
}

func TestLateRefundsBuyNoExtraUses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := NewRate(1, time.Second)
		limit.Take("a", 1, time.Now())
		time.Sleep(time.Minute)
		limit.Refund("a", 1)
		if first, second := limit.Take("a", 1, time.Now()), limit.Take("a", 1, time.Now()); first != 0 || second == 0 {
			t.Errorf("the waits are %s and %s, want one use", first, second)
		}
	})
}

func TestMemoryIsBoundedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := NewRate(1, time.Second)
		for key := range maxKeys + 100 {
			limit.Take(strconv.Itoa(key), 1, time.Now())
		}
		flooded := len(limit.fullAt)
		time.Sleep(2 * time.Minute)
		limit.Take("new", 1, time.Now())
		if flooded > maxKeys || flooded < maxKeys*9/10 || len(limit.fullAt) != 1 {
			t.Errorf("%d keys in the flood and %d after it", flooded, len(limit.fullAt))
		}
	})
}
