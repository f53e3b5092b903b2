// Package joins_test measures how many joins a second one level takes, in this build's authserver and in an earlier one.
package joins_test

import (
	"crypto/rand"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	baseline = flag.String("baseline", "", "the tickhall binary to compare with")
	current  = flag.String("current", "", "the tickhall binary to measure")
	players  = flag.Int("players", 2000, "how many join in each rush")
	fsync    = flag.String("fsync", "on", "the setting of Postgres")
)

const (
	atOnce, capacity, rounds = 128, 50, 3
	// reportEvery is how often a game server whose rooms change sends a heartbeat.
	reportEvery = 100 * time.Millisecond
)

// authserver is a process on a database of its own, and the tokens of its players.
type authserver struct {
	tb            testing.TB
	gateway, game *service.Client
	tokens        []string
}

func start(tb testing.TB, binary string) *authserver {
	url, address := testkit.Postgres(tb), testkit.ReserveAddress(tb)
	gatewayKey, gameKey := strings.Repeat("g", service.MinKeyLength), strings.Repeat("s", service.MinKeyLength)
	testkit.Must(tb, exec.Command(binary, "migrate", "up", "--database-url", url).Run())
	testkit.Start(tb, exec.Command(binary, "authserver", "--database-url", url, "--listen", address, "--admin-listen", "127.0.0.1:0",
		"--gateway-key", gatewayKey, "--gameserver-key", gameKey))
	a := &authserver{tb: tb, gateway: dial(tb, address, gatewayKey), game: dial(tb, address, gameKey), tokens: make([]string, *players)}
	guest := func(i int) error {
		session, err := service.Guest.Do(tb.Context(), a.gateway, service.AccountCall[service.GuestArgs]{})
		a.tokens[i] = session.AccessToken
		return err
	}
	testkit.Eventually(tb, "the authserver", func() bool { return guest(0) == nil })
	a.forAll(guest)
	db, err := database.Open(tb.Context(), database.Location{URL: url})
	testkit.Must(tb, err)
	_, err = db.Exec(tb.Context(), `ANALYZE accounts, logins, access_tokens`)
	testkit.Must(tb, err)
	dbtest.SetFsync(tb, db, *fsync)
	testkit.Must(tb, db.Close())
	return a
}

func (a *authserver) forAll(do func(player int) error) {
	var next atomic.Int64
	var callers sync.WaitGroup
	for range atOnce {
		callers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(a.tokens); i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					a.tb.Error(err)
					return
				}
			}
		})
	}
	callers.Wait()
}

// rush has every player join one level of a new game server, which this plays, and returns the joins a second.
// The server reports a player as soon as they have a ticket, or if it redeems them, as soon as it has.
func (a *authserver) rush(redeems bool) float64 {
	ctx, process := a.tb.Context(), service.Process{Server: rand.Text(), Incarnation: rand.Text()}
	var mutex sync.Mutex
	seated := map[string]int{}
	beat := service.HeartbeatRequest{Process: process, Status: service.Status{Levels: []service.Level{{Name: "town", Capacity: capacity}}}}
	report := func() {
		mutex.Lock()
		beat.Rooms = nil
		for id, count := range seated {
			beat.Rooms = append(beat.Rooms, service.RoomStatus{ID: id, Players: count})
		}
		mutex.Unlock()
		beat.Sequence++
		_, err := service.Heartbeat.Do(ctx, a.game, beat)
		testkit.Must(a.tb, err)
	}
	report()
	began, took := time.Now(), make(chan time.Duration, 1)
	go func() {
		a.forAll(func(i int) error {
			ticket, err := service.Join.Do(ctx, a.gateway, service.JoinRequest{Token: a.tokens[i], Level: "town"})
			if err == nil && redeems {
				_, err = service.Redeem.Do(ctx, a.game, service.RedeemRequest{Process: process, Ticket: ticket.Ticket, Claim: rand.Text()})
			}
			mutex.Lock()
			defer mutex.Unlock()
			if seated[ticket.Room]++; err == nil && seated[ticket.Room] > capacity {
				err = fmt.Errorf("the room %s is overfilled", ticket.Room)
			}
			return err
		})
		took <- time.Since(began)
	}()
	for reports := time.Tick(reportEvery); ; {
		select {
		case <-reports:
			report()
		case span := <-took:
			_, err := service.Retire.Do(ctx, a.game, process)
			testkit.Must(a.tb, err)
			return float64(len(a.tokens)) / span.Seconds()
		}
	}
}

// BenchmarkJoins gives medians of three rushes, which the two builds take in turn.
func BenchmarkJoins(b *testing.B) {
	if *baseline == "" || *current == "" {
		b.Skip("run make bench-joins")
	}
	builds := []*authserver{start(b, *baseline), start(b, *current)}
	for _, redeems := range []bool{false, true} {
		var rates [2][]float64
		for range rounds {
			for i, build := range builds {
				rates[i] = append(rates[i], build.rush(redeems))
			}
		}
		before, now := slices.Sorted(slices.Values(rates[0]))[rounds/2], slices.Sorted(slices.Values(rates[1]))[rounds/2]
		b.Logf("fsync %s, redeemed %t: %.0f a second %.0f, against %.0f %.0f: %.1f times", *fsync, redeems, now, rates[1], before, rates[0], now/before)
	}
}

func dial(tb testing.TB, address, key string) *service.Client {
	client, err := service.NewClient([]string{"http://" + address}, key)
	testkit.Must(tb, err)
	tb.Cleanup(client.Close)
	return client
}
