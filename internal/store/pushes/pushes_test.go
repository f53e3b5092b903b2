package pushes_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/testkit"
)

func send(t *testing.T, db *database.DB, count int, outcome error, to ...int64) {
	err := db.Tx(t.Context(), func(tx *database.Tx) error {
		for range count {
			pushes.Send(tx, pushes.Push{To: to, Kind: "test"})
		}
		return outcome
	})
	if !errors.Is(err, outcome) {
		t.Error(err)
	}
}

func TestACursorSkipsNoCommitAndRepeatsNone(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		const writers, commits, each = 6, 10, 11
		var writing sync.WaitGroup
		defer writing.Wait()
		for range writers {
			writing.Go(func() {
				for range commits {
					send(t, db, each, nil, 7)
					send(t, db, 1, errors.ErrUnsupported, 7)
				}
			})
		}
		go func() {
			writing.Wait()
			send(t, db, 1, nil, 8)
		}()
		var cursor int64
		for count := 0; ; {
			page, err := pushes.Await(t.Context(), db, service.PushesRequest{After: &cursor})
			testkit.Must(t, err)
			if cursor, count = page.Cursor, count+len(page.Pushes); len(page.Pushes) > 0 && page.Pushes[len(page.Pushes)-1].To[0] == 8 {
				if count != writers*commits*each+1 {
					t.Errorf("%d pushes were read", count)
				}
				return
			}
		}
	})
}

func TestAGameCatchesUpOnlyOnWhatIsWhole(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		check := func(account, after int64, resumed bool, count int) {
			t.Helper()
			reply, err := pushes.Missed(t.Context(), db, account, &after)
			if err != nil || reply.Resumed != resumed || len(reply.Missed) != count {
				t.Errorf("resumed is %t, with %d pushes and %v", reply.Resumed, len(reply.Missed), err)
			}
		}
		send(t, db, pushes.MaxMissed, nil, 1, 11)
		send(t, db, 1, nil, 11)
		check(1, 0, true, pushes.MaxMissed)
		check(11, 0, false, 0)
		check(1, 1<<62, false, 0)
		testkit.Must(t, pushes.Sweep(t.Context(), db, time.Now()))
		check(1, 0, true, pushes.MaxMissed)
		testkit.Must(t, pushes.Sweep(t.Context(), db, time.Now().Add(pushes.KeptFor+time.Second)))
		check(1, 0, false, 0)
		if page, err := pushes.Await(t.Context(), db, service.PushesRequest{After: new(int64)}); !page.Lost {
			t.Errorf("a gateway was not told of lost pushes: %v", err)
		}
	})
}
