package records_test

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/testkit"
)

// shelf is a database whose clock and dead servers the test decides.
type shelf struct {
	*testing.T
	db   *database.DB
	now  time.Time
	dead string
}

func onEachShelf(t *testing.T, test func(*shelf)) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) { test(&shelf{T: t, db: db, now: time.Now()}) })
}

// take checks how many claims are ahead of a server's first, and returns the grant.
func (s *shelf) take(server string, ahead int, keys ...string) service.RecordGrant {
	s.Helper()
	s.now = s.now.Add(time.Millisecond)
	claim := service.RecordClaim{Process: service.Process{Incarnation: server}, Claim: 1, Keys: keys, Waiting: true}
	grant, err := records.Take(s.Context(), s.db, claim, s.now, func(_ context.Context, _ database.Querier, holder string) (bool, error) {
		return holder == s.dead, nil
	})
	if err != nil || grant.Ahead != ahead || (grant.Epoch == 0) != (ahead > 0) {
		s.Fatalf("%s got %+v and %v, want %d ahead", server, grant, err, ahead)
	}
	return grant
}

// write stores a value in all of a grant's records, and lets go of them.
func (s *shelf) write(grant service.RecordGrant, value string, public bool) error {
	var entries []service.RecordEntry
	for _, record := range grant.Records {
		changed := &service.Record{Value: []byte(value), Version: record.Version + 1, Public: public}
		entries = append(entries, service.RecordEntry{Key: record.Key, Epoch: grant.Epoch, Record: changed, Release: true})
	}
	return s.db.Tx(s.Context(), func(tx *database.Tx) error { return records.Write(s.Context(), tx, entries, s.now) })
}

func TestTheOldestClaimGoesFirstAndHoldsNothingWhileItWaits(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		first := s.take("first", 0, "a")
		if again := s.take("first", 0, "a"); again.Epoch != first.Epoch {
			s.Error("a repeat got another grant")
		}
		s.take("both", 1, "b", "a")
		s.take("last", 2, "a")
		testkit.Must(s, s.write(first, "1", false))
		s.take("last", 1, "a")
		both := s.take("both", 0, "b", "a")
		if both.Records[0].Version != 0 || string(both.Records[1].Value) != "1" {
			s.Errorf("got %+v", both)
		}
		s.take("newest", 2, "a")
		testkit.Must(s, s.write(both, "2", false))
		// A claim that is not repeated loses its place.
		s.now = s.now.Add(3 * time.Second)
		s.take("newest", 0, "a")
	})
}

func TestAHolderThatWasTakenOverCanNeverWrite(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		old := s.take("old", 0, "a")
		s.dead = "old"
		testkit.Must(s, s.write(s.take("new", 0, "a"), "new", false))
		s.take("old", 0, "a") // A copy of its first call, which comes late.
		if err := s.write(old, "old", false); !fault.LeaseLost.Is(err) {
			s.Errorf("the old holder's write gave %v", err)
		}
	})
}

func TestAServerLetsGoOnlyOfTheClaimsThatItKnowsToHaveEnded(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		s.take("one", 0, "a")
		for ahead, claims := range []service.LiveClaims{{Latest: 0}, {Latest: 1, Live: []int64{1}}, {Latest: 1}} {
			claims.Incarnation = "one"
			testkit.Must(s, records.Release(s.Context(), s.db, claims))
			s.take("two", min(2-ahead, 1), "a")
		}
	})
}

func TestAListGoesByBytesAndKeepsToItsAudience(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		testkit.Must(s, s.write(s.take("one", 0, "a%/é", "a%/B", "ab/x", "a%0", "@own", "?", "A"), "private", false))
		testkit.Must(s, s.write(s.take("two", 0, "a%/a", "a%/", "a%/😀"), "public", true))
		wantKeys := func(audience records.Audience, prefix string, want ...string) {
			s.Helper()
			var got []string
			for wanted := (service.RecordRange{Prefix: prefix, Limit: 2}); len(got) == 0 || wanted.After != ""; {
				page, err := records.List(s.Context(), s.db, wanted, audience)
				if err != nil || len(page.Records) == 0 {
					s.Fatalf("after %q came %+v and %v", got, page, err)
				}
				for _, record := range page.Records {
					got = append(got, record.Key)
				}
				wanted.After = page.Next
			}
			if !slices.Equal(got, want) {
				s.Errorf("%q lists %q, want %q", prefix, got, want)
			}
		}
		wantKeys(records.ForRules, "a%/", "a%/", "a%/B", "a%/a", "a%/é", "a%/😀")
		wantKeys(records.ForRules, "", "?", "A", "a%/", "a%/B", "a%/a", "a%/é", "a%/😀", "a%0", "ab/x")
		wantKeys(records.ForClients, "", "a%/", "a%/a", "a%/😀")
		wantKeys(records.ForOperators, "@", "@own")
		if _, err := records.List(s.Context(), s.db, service.RecordRange{Prefix: "\x00"}, records.ForClients); !fault.BadKey.Is(err) {
			s.Errorf("a NUL gave %v", err)
		}
	})
}

func TestLargeRecordsMakeAPageShorter(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		testkit.Must(s, s.write(s.take("one", 0, "a", "b", "c", "d"), string(make([]byte, service.MaxRecord)), true))
		if page, err := records.List(s.Context(), s.db, service.RecordRange{}, records.ForClients); err != nil || len(page.Records) != 3 || page.Next != "c" {
			s.Errorf("got %d records, the next after %q, and %v", len(page.Records), page.Next, err)
		}
	})
}

func TestCountersStopAtTheEndsOfAnInteger(t *testing.T) {
	onEachShelf(t, func(s *shelf) {
		for range 2 {
			testkit.Must(s, s.db.Tx(s.Context(), func(tx *database.Tx) error {
				return records.FoldAdditions(s.Context(), tx, []service.Addition{
					{Key: "up", Amount: math.MaxInt64}, {Key: "down", Amount: math.MinInt64}, {Key: "sum", Amount: 5}, {Key: "sum", Amount: -2}, {Key: "none"},
				})
			}))
		}
		got, _, err := records.ShowCounters(s.Context(), s.db, service.RecordRange{})
		if want := []records.Counter{{"down", math.MinInt64}, {"sum", 6}, {"up", math.MaxInt64}}; err != nil || !slices.Equal(got, want) {
			s.Errorf("got %v and %v, want %v", got, err, want)
		}
	})
}
