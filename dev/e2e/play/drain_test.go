package play_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

func (c *cluster) wantStatus(url string, want int) {
	c.t.Helper()
	response, err := http.Get(url)
	c.must(err)
	c.must(response.Body.Close())
	if response.StatusCode != want {
		c.t.Errorf("%s answered %d, want %d", url, response.StatusCode, want)
	}
}

// joinMatch returns once the server knows the room to be a match, which takes a tick more.
func (c *cluster) joinMatch() *client.Player {
	player := c.join(c.guest(), service.JoinRequest{Level: "lobby", Create: true, RoomOptions: service.RoomOptions{Private: true}})
	c.must(player.Request(c.ctx, "match", true, nil))
	c.earn(player, 1, 1)
	return player
}

func TestADrainMovesPlayersAndLetsAMatchFinish(t *testing.T) {
	c := newCluster(t)
	old := c.start(daemon.Config{})
	account := c.guest()
	player, inMatch := c.join(account, lobby), c.joinMatch()
	unused, err := c.guest().Ticket(c.ctx, service.JoinRequest{Level: "lobby", Create: true})
	c.must(err)
	c.earn(player, 5, 5)
	c.start(daemon.Config{})
	c.wantStatus(old.url+"/readyz", http.StatusOK)

	old.drain()
	c.want(fault.ShuttingDown, player.Wait(c.ctx))
	c.earn(c.join(account, lobby), 0, 5)
	c.wantStatus(old.url+"/readyz", http.StatusServiceUnavailable)
	c.wantStatus(old.url+"/healthz", http.StatusOK)
	_, err = client.Dial(c.ctx, unused.URL, unused.Ticket, client.Options{})
	c.want(fault.ShuttingDown, err)

	var notice wire.Notice
	if c.must(inMatch.ReceiveNote(c.ctx, wire.NoticeNote, &notice)); notice.Code != "shutting_down" || notice.Seconds != 300 {
		t.Errorf("the match was told %+v", notice)
	}
	c.must(inMatch.Resume(c.ctx))
	c.earn(inMatch, 1, 2)
	c.must(inMatch.Leave(c.ctx))
	c.must(old.stopped())
}

func TestAMatchEndsAtTheDeadline(t *testing.T) {
	c := newCluster(t)
	server := c.start(daemon.Config{Limits: daemon.Limits{DrainTimeout: 200 * time.Millisecond}})
	player := c.joinMatch()
	server.drain()
	c.want(fault.ShuttingDown, player.Wait(c.ctx))
	c.must(server.stopped())
}

func TestPlayGoesOnInAnOutageAndAStopSaysWhatItCouldNotSave(t *testing.T) {
	c := newCluster(t)
	var down atomic.Bool
	flaky := service.InProcess(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		c.auth.ServeHTTP(w, r)
	}), gameServerKey)
	server := c.start(daemon.Config{Authserver: flaky, Limits: daemon.Limits{SaveTimeout: 100 * time.Millisecond}})
	player := c.join(c.guest(), lobby)
	down.Store(true)
	_, err := c.guest().Join(c.ctx, lobby, client.Options{})
	c.want(fault.Unavailable, err)
	c.must(player.Resume(c.ctx))
	c.earn(player, 1, 1)

	server.drain()
	c.want(fault.ShuttingDown, player.Wait(c.ctx))
	if err := server.stopped(); err == nil || !strings.Contains(err.Error(), "--save-timeout") {
		t.Errorf("the server stopped with %v", err)
	}
}

func TestAServerWhoseIDIsTakenEndsItsRooms(t *testing.T) {
	c := newCluster(t)
	old := c.start(daemon.Config{ID: "twin"})
	player := c.joinMatch()
	c.start(daemon.Config{ID: "twin"})
	if err := player.Wait(c.ctx); !fault.LeaseLost.Is(err) && !fault.ShuttingDown.Is(err) {
		t.Errorf("the player got %v", err)
	}
	c.want(fault.ServerReplaced, old.stopped())
}
