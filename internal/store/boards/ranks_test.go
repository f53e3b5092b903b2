package boards_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

// model is a board that keeps the latest score, as a sorted list would.
type model struct {
	scores  map[int64][2]int64 // A score, and the count of scores before it.
	banned  map[int64]time.Time
	deleted map[int64]bool
	count   int64
}

func (m *model) rows(now time.Time) (rows []service.BoardRow) {
	for _, id := range slices.SortedFunc(maps.Keys(m.scores), func(a, b int64) int {
		return cmp.Or(cmp.Compare(m.scores[b][0], m.scores[a][0]), cmp.Compare(m.scores[a][1], m.scores[b][1]))
	}) {
		if !m.deleted[id] && !m.banned[id].After(now) {
			rows = append(rows, service.BoardRow{Rank: int64(len(rows) + 1), Name: fmt.Sprint("p", id), Character: id, Score: m.scores[id][0]})
		}
	}
	return rows
}

func TestRanksEqualThoseOfASortedList(t *testing.T) {
	const players = 150
	boards.ShrinkSpans(t)
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		w, random := newWorld(t, db, players), rand.New(rand.NewPCG(1, 2))
		m := &model{scores: map[int64][2]int64{}, banned: map[int64]time.Time{}, deleted: map[int64]bool{}}
		anyone := func() int64 { return 1 + random.Int64N(players) }
		w.fold(declared("b", "latest", 0))
		for round := range int64(15) {
			w.now = w.now.Add(time.Minute)
			var changes []service.BoardChange
			for range 120 {
				// The crowd moves on, so spans empty. In every third round its scores are all equal.
				id, score := anyone(), round/2*100+random.Int64N(1+round%3*20)
				changes = append(changes, scored("b", id, score, w.now))
				if old, has := m.scores[id]; !has || old[0] != score {
					m.count++
					m.scores[id] = [2]int64{score, m.count}
				}
			}
			w.fold(changes...)
			banned, pardoned, deleted := anyone(), anyone(), anyone()
			m.banned[banned], m.banned[pardoned], m.deleted[deleted] = w.now.Add(3*time.Minute), time.UnixMicro(0), true
			w.ban(banned, m.banned[banned])
			w.ban(pardoned, m.banned[pardoned])
			w.exec(`DELETE FROM accounts WHERE id = $1`, deleted+accountShift)
			if rows := m.rows(w.now); round%2 == 0 {
				removed := character.Character{ID: rows[random.IntN(len(rows))].Character}
				delete(m.scores, removed.ID)
				testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) error {
					_, err := boards.Remove(t.Context(), tx, service.BoardQuery{Board: "b"}, removed, w.now)
					return err
				}))
			}
			w.wantRows(m.rows(w.now), random)
			if read := w.read(service.BoardQuery{Board: "b", Around: fmt.Sprint("p", banned)}); banned != pardoned && len(read.Rows) > 0 {
				t.Errorf("a banned player has the row %v", read.Rows)
			}
		}
		var largest, spans int
		testkit.Must(t, db.QueryRow(t.Context(), `SELECT max(size), count(*) FROM score_spans WHERE height = 2`).Scan(&largest, &spans))
		if largest > 32 || spans > players/4 {
			t.Errorf("there are %d large spans, of up to %d scores", spans, largest)
		}
	})
}

func (w *world) wantRows(all []service.BoardRow, random *rand.Rand) {
	w.Helper()
	check := func(query service.BoardQuery, want ...service.BoardRow) {
		w.Helper()
		query.Board = "b"
		if got := w.read(query); !slices.Equal(got.Rows, want) || got.Size != int64(len(all)) {
			w.Fatalf("%+v gave %s of %d, want %s of %d", query, text(got.Rows), got.Size, text(want), len(all))
		}
	}
	check(service.BoardQuery{Count: 100}, all[:min(100, len(all))]...)
	for _, i := range []int{0, len(all) - 1, random.IntN(len(all)), random.IntN(len(all))} {
		check(service.BoardQuery{Skip: int64(i), Count: 3}, all[i:min(i+3, len(all))]...)
		check(service.BoardQuery{Around: all[i].Name, Count: 2}, all[max(i-2, 0):min(i+3, len(all))]...)
	}
	check(service.BoardQuery{Names: []string{all[40].Name, "nobody", all[7].Name, "P" + all[7].Name[1:]}}, all[7], all[40])
}

func TestRanksSurviveDeletionsAndBansDuringFolds(t *testing.T) {
	const players, rounds = 60, 10
	boards.ShrinkSpans(t)
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		w := newWorld(t, db, players)
		w.fold(declared("b", "sum", 0))
		var group errgroup.Group
		repeat := func(step func(round int64) error) {
			group.Go(func() (err error) {
				for round := int64(1); round <= rounds && err == nil; round++ {
					err = step(round)
				}
				return err
			})
		}
		for range 2 {
			repeat(func(int64) error {
				var scores []service.Score
				for id := range int64(players) {
					scores = append(scores, *scored("b", id+1, id+1, monday).Score)
				}
				return db.Tx(t.Context(), func(tx *database.Tx) error { return boards.Submit(t.Context(), tx, scores) })
			})
		}
		repeat(func(round int64) error {
			err := db.Tx(t.Context(), func(tx *database.Tx) error {
				_, err := tx.Exec(t.Context(), `DELETE FROM accounts WHERE id = $1`, round+accountShift)
				if err == nil {
					_, err = tx.Exec(t.Context(), `UPDATE accounts SET banned_until = $2 WHERE id = $1`, rounds+round+accountShift, monday.Add(day).UnixMicro())
				}
				return err
			})
			if err == nil {
				_, err = boards.Read(t.Context(), db, service.BoardQuery{Board: "b"}, monday)
			}
			return err
		})
		testkit.Must(t, group.Wait())
		w.now = monday.Add(day)
		var want []service.BoardRow
		for id := int64(players); id > rounds; id-- {
			want = append(want, service.BoardRow{Rank: players + 1 - id, Name: fmt.Sprint("p", id), Character: id, Score: 2 * rounds * id})
		}
		w.wantRows(want, rand.New(rand.NewPCG(1, 2)))
	})
}

// Were it left to the retry, a run of deletions could use up every attempt.
func TestAScoreWaitsForItsCharactersDeletionAndTheRestAreTakenAtOnce(t *testing.T) {
	w := newWorld(t, dbtest.Migrated(t, database.Location{URL: testkit.Postgres(t)}), 2)
	var submitting errgroup.Group
	attempts := 0
	testkit.Must(t, w.db.Tx(t.Context(), func(deleting *database.Tx) error {
		_, err := deleting.Exec(t.Context(), `DELETE FROM characters WHERE id = 2`)
		submitting.Go(func() error {
			return w.db.Tx(t.Context(), func(tx *database.Tx) error {
				attempts++
				return boards.Submit(t.Context(), tx, []service.Score{*scored("b", 1, 5, monday).Score, *scored("b", 2, 7, monday).Score})
			})
		})
		testkit.Eventually(t, "the scores to wait", func() (waits bool) {
			const query = `SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
			testkit.Must(t, w.db.QueryRow(t.Context(), query).Scan(&waits))
			return waits
		})
		return err
	}))
	testkit.Must(t, submitting.Wait())
	if attempts != 1 {
		t.Errorf("the scores took %d attempts", attempts)
	}
	w.wantTop("b", 0, "1.p1=5")
}

func TestACopyOfTheDatabaseHasTheSameBoards(t *testing.T) {
	from := newWorld(t, dbtest.Migrated(t, database.Location{Dir: t.TempDir()}), 3)
	from.fold(declared("b", "lowest", day), scored("b", 1, 3, monday), scored("b", 2, 2, monday), scored("b", 3, 1, monday))
	from.exec(`DELETE FROM characters WHERE id = 3`)
	to := &world{TB: t, db: dbtest.Open(t, database.Location{URL: testkit.Postgres(t)}), now: monday}
	_, err := database.Copy(t.Context(), from.db, to.db)
	testkit.Must(t, err)
	to.fold(scored("b", 1, 2, monday), scored("b", 1, 5, monday.Add(-day)))
	to.wantTop("b", 0, "1.p2=2 2.p1=2")
	to.wantTop("b", 1, "1.p1=5")
}
