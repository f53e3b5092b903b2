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
			if wait := limit.Take("a"); wait != 0 {
				t.Fatalf("within the limit, wait %s", wait)
			}
		}
		wait := limit.Take("a")
		time.Sleep(wait - 10*time.Millisecond)
		early := limit.Take("a")
		time.Sleep(10 * time.Millisecond)
		if late := limit.Take("a"); wait.Round(time.Second) != 20*time.Second || early == 0 || late != 0 {
			t.Errorf("told to wait %s; just before it %s, and after it %s", wait, early, late)
		}
	})
}

func TestLateRefundsBuyNoExtraUses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := NewRate(1, time.Second)
		limit.Take("a")
		time.Sleep(time.Minute)
		limit.Refund("a")
		if first, second := limit.Take("a"), limit.Take("a"); first != 0 || second == 0 {
			t.Errorf("the waits are %s and %s, want one use", first, second)
		}
	})
}

func TestMemoryIsBoundedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := NewRate(1, time.Second)
		for key := range maxKeys + 100 {
			limit.Take(strconv.Itoa(key))
		}
		flooded := len(limit.buckets)
		time.Sleep(2 * time.Minute)
		limit.Take("new")
		if flooded != maxKeys || len(limit.buckets) != 1 {
			t.Errorf("%d keys in the flood and %d after it", flooded, len(limit.buckets))
		}
	})
}
