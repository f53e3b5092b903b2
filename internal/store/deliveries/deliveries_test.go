package deliveries_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/testkit"
)

// post is a database with the characters ada and bo.
type post struct {
	*testing.T
	db                 *database.DB
	ada, bo, boAccount int64
}

func inEachPost(t *testing.T, test func(*post)) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		p := &post{T: t, db: db}
		_, p.ada = dbtest.Player(t, db, "ada")
		p.boAccount, p.bo = dbtest.Player(t, db, "bo")
		test(p)
	})
}

// fold numbers the dispatches, from 0, in their values.
func (p *post) fold(dispatches ...service.Dispatch) {
	p.Helper()
	for i := range dispatches {
		dispatches[i].Value, _ = variant.Marshal(map[string]int{"n": i})
	}
	testkit.Must(p, p.db.Tx(p.Context(), func(tx *database.Tx) error {
		return deliveries.Folder(slog.New(slog.DiscardHandler))(p.Context(), tx, dispatches)
	}))
}

// want checks a character's export: how many wait, and the last of them.
func (p *post) want(character int64, count int, last ...string) {
	p.Helper()
	exported, err := deliveries.Export(p.Context(), p.db, character)
	shown, _ := exported.([]deliveries.Shown)
	var got []string
	for _, d := range shown[max(len(shown)-len(last), 0):] {
		got = append(got, fmt.Sprintf("%s %s %s", d.Value, d.SenderName, d.Returned))
	}
	if err != nil || len(shown) != count || !slices.Equal(got, last) {
		p.Errorf("%d wait, which end in %q (%v); want %d and %q", len(shown), got, err, count, last)
	}
}

// seatBo gives a server the lease of bo's account.
func (p *post) seatBo() service.Lease {
	p.Helper()
	held := service.Lease{Account: p.boAccount, Claim: "claim"}
	_, err := p.db.Exec(p.Context(), `INSERT INTO leases (account_id, epoch, holder, claim) VALUES ($1, 0, 'server', $2)`, held.Account, held.Claim)
	testkit.Must(p, err)
	return held
}

func TestWhatCannotBeDeliveredGoesBack(t *testing.T) {
	inEachPost(t, func(p *post) {
		p.fold(
			service.Dispatch{Name: "nobody", Sender: p.ada}, service.Dispatch{Name: "bo\x00", Sender: p.ada},
			service.Dispatch{To: p.boAccount, Sender: p.ada}, service.Dispatch{Name: "nobody"},
		)
		p.want(p.ada, 3, `{"n": 0} ada character_not_found`, `{"n": 1} ada character_not_found`, `{"n": 2} ada character_not_found`)
		p.fold(append(slices.Repeat([]service.Dispatch{{Name: "BO", Sender: p.ada}}, service.MaxDeliveries+1), service.Dispatch{To: p.bo})...)
		p.want(p.ada, 4, `{"n": 200} ada deliveries_full`)
		p.want(p.bo, service.MaxDeliveries+1, `{"n": 199} ada `, `{"n": 201}  `)
	})
}

func TestWhatABlockedPlayerSendsGoesBackAsFromAFullMailbox(t *testing.T) {
	inEachPost(t, func(p *post) {
		pestAccount, pest := dbtest.Player(p, p.db, "pest")
		_, err := p.db.Exec(p.Context(), `INSERT INTO blocks (account_id, blocked_id) VALUES ($1, $2)`, p.boAccount, pestAccount)
		testkit.Must(p, err)
		p.fold(
			service.Dispatch{Name: "bo", Sender: pest}, service.Dispatch{To: p.bo, Sender: pest},
			service.Dispatch{To: p.bo, Sender: p.ada}, service.Dispatch{To: p.ada, Sender: pest},
		)
		p.want(pest, 2, `{"n": 0} pest deliveries_full`, `{"n": 1} pest deliveries_full`)
		p.want(p.bo, 1, `{"n": 2} ada `)
		p.want(p.ada, 1, `{"n": 3} pest `)
	})
}

func TestAServerHearsOnlyOfItsOwnPlayersNewDeliveries(t *testing.T) {
	inEachPost(t, func(p *post) {
		p.seatBo()
		cursor := service.DeliveryCursor{Process: service.Process{Incarnation: "server"}}
		for _, to := range []int64{p.bo, p.ada, p.bo} {
			p.fold(service.Dispatch{To: to})
			news, err := deliveries.News(p.Context(), p.db, cursor)
			if cursor.After = news.Latest; err != nil || slices.Equal(news.Characters, []int64{p.bo}) != (to == p.bo) {
				p.Errorf("a delivery to %d gave %+v and %v", to, news, err)
			}
		}
	})
}

func TestADeletedCharactersDeliveriesGoBackUnlessItsRoomTookThem(t *testing.T) {
	inEachPost(t, func(p *post) {
		p.fold(service.Dispatch{To: p.bo, Sender: p.ada}, service.Dispatch{To: p.bo, Sender: p.ada}, service.Dispatch{To: p.bo}, service.Dispatch{To: p.ada, Sender: p.bo})
		lease := p.seatBo()
		offered, err := deliveries.List(p.Context(), p.db, service.DeliveryRange{Character: p.bo})
		testkit.Must(p, err)
		_, err = account.NewStore(p.db, account.Config{Play: belongings.Play()}).Delete(p.Context(), "bo")
		testkit.Must(p, err)
		testkit.Must(p, deliveries.ReturnOrphans(p.Context(), p.db))
		p.want(p.ada, 1, `{"n": 3}  `)

		last := service.Entry{Account: lease.Account, Sequence: 1, Release: true, Taken: []int64{offered[0].ID}}
		testkit.Must(p, saves.Write(p.Context(), p.db, service.Batch{Ledger: "room", Entries: []service.Entry{last}}, time.Now()))
		testkit.Must(p, deliveries.ReturnOrphans(p.Context(), p.db))
		p.want(p.ada, 2, `{"n": 1} ada character_not_found`)
		if left, err := database.Column[int](p.db.QueryRow(p.Context(), `SELECT count(*) FROM deliveries`)); err != nil || left != 2 {
			p.Errorf("%d rows are left (%v)", left, err)
		}
	})
}
