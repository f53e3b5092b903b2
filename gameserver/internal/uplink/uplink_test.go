package uplink_test

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestASecondLoginEvictsTheFirstAndGetsItsLastSave(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b, ada := w.server("a", "town"), w.server("b", "cave"), w.guest()
		for level, next := range map[string]*server{"town": a, "cave": b} {
			first := a.admit(ada, "town")
			ledger, _ := a.ledger(first)
			first.Lease.OnEvict(func(why *fault.Error) { commit(ledger, leaving(first, level+why.Code)) })
			next.admitWithSave(ada, level, level+"logged_in_elsewhere", time.Second).Lease.Abandon()
		}
	})
}

func TestALogoutThroughAnotherAuthserverEndsPlayWithinASecond(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, ada, bob := w.server("a", "town"), w.guest(), w.guest()
		adas, bobs := a.admit(ada, "town"), a.admit(bob, "town")
		evicted := evictions(adas)
		for _, token := range []string{ada, bob} {
			_, err := service.Logout.Do(w.Context(), w.gateway, service.AccountCall[service.LogoutArgs]{Token: token, Args: service.LogoutArgs{Everywhere: true}})
			w.ok(err)
		}
		w.refused(within(w, time.Second, evicted), fault.LoggedOut)
		time.Sleep(5 * time.Second)
		w.refused(within(w, time.Second, evictions(bobs)), fault.LoggedOut)
		if len(evicted) > 0 {
			w.Fatal("the eviction came twice")
		}
	})
}

func TestALeaseThatNobodyKnowsOfStrandsNoAccount(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, b := w.server("a", "town"), w.server("b", "cave")
		for name, lasting := range map[string]mishap{
			"every reply is lost":                  {lostReply: true},
			"the grant lands after it is given up": {lost: true, echo: 2 * time.Second},
		} {
			ada := w.guest()
			a.network.setFate(func(call string) mishap { return map[string]mishap{service.Redeem.Name: lasting}[call] })
			_, err := a.Redeem(w.Context(), w.ticket(ada, "town"), nil)
			w.Log(name)
			w.refused(err, fault.Unavailable)
			time.Sleep(3 * time.Second)
			b.admitWithSave(ada, "cave", "", time.Second)
		}
		a.network.once(service.Redeem.Name, mishap{lostReply: true})
		a.admit(w.guest(), "town").Lease.Abandon()
		if held := w.measured(a.metrics, "tickhall_leases", ""); held != 0 {
			w.Fatalf("the server still counts %v leases", held)
		}
	})
}

func TestAHolderThatNeverLetsGoGivesSaveBusy(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a, ada := w.server("a", "town"), w.guest()
		a.admit(ada, "town")
		_, err := a.Redeem(w.Context(), w.ticket(ada, "town"), nil)
		w.refused(err, fault.SaveBusy)
	})
}

func TestARestartOrACleanStopFreesLeasesAtOnce(t *testing.T) {
	inEachWorld(t, func(w *world) {
		old, ada := w.server("a", "town"), w.guest()
		_, lost := old.ledger(old.admit(ada, "town"))
		time.Sleep(time.Second)
		restarted := w.server("a", "town")
		restarted.admitWithSave(ada, "town", "", 0)
		w.refused(within(w, 2*time.Second, lost), fault.LeaseLost)
		w.refused(old.stop(), fault.ServerReplaced)

		w.ok(restarted.stop())
		w.server("b", "cave").admitWithSave(ada, "cave", "", 0)
	})
}

func TestADedicatedHostNeedsItsKeyAndGetsNoLease(t *testing.T) {
	inEachWorld(t, func(w *world) {
		a := w.server("a", "relay")
		for _, key := range []string{"", gatewayKey, gameServerKey} {
			_, err := service.Host.Do(w.Context(), w.gateway, service.HostRequest{Key: key, Name: "arena"})
			w.refused(err, fault.WrongKey)
		}
		ticket, err := service.Host.Do(w.Context(), w.gateway, service.HostRequest{Key: hostKey, Name: "arena"})
		w.ok(err)
		host, err := a.Redeem(w.Context(), ticket.Ticket, nil)
		w.ok(err)
		if !host.Host || host.Lease != nil || host.Room.Name != "arena" {
			w.Fatalf("the admission is %+v", host)
		}
		_, err = service.WriteSaves.Do(w.Context(), w.gateway, service.Batch{})
		w.refused(err, fault.WrongKey)
	})
}

// scripted is an uplink's config against an authserver that answers heartbeats, and orders from a channel.
func scripted(beats chan<- service.HeartbeatRequest, orders <-chan service.Orders, key string) uplink.Config {
	quiet := slog.New(slog.DiscardHandler)
	mux := service.NewMux(service.Keys{GameServer: gameServerKey}, quiet)
	service.Heartbeat.Handle(mux, func(ctx context.Context, beat service.HeartbeatRequest) (service.HeartbeatReply, error) {
		select {
		case beats <- beat:
		case <-ctx.Done():
		}
		return service.HeartbeatReply{Interval: 2 * time.Second, SteadySince: 1}, nil
	})
	service.AwaitOrders.Handle(mux, func(ctx context.Context, _ service.OrdersRequest) (service.Orders, error) {
		select {
		case next := <-orders:
			return next, nil
		case <-ctx.Done():
			return service.Orders{}, ctx.Err()
		}
	})
	return uplink.Config{Client: service.InProcess(mux, key), Status: func() service.Status { return service.Status{} }, Logger: quiet}
}

func TestReportsAreQuickButBoundedAndNoticesComeOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t}
		beats, orders, notices := make(chan service.HeartbeatRequest, 100), make(chan service.Orders), make(chan string, 10)
		config := scripted(beats, orders, gameServerKey)
		config.OnNotice = func(notice service.Notice, _ time.Duration) { notices <- notice.Text }
		up, err := uplink.New(config)
		w.ok(err)
		go func() { _ = up.Run(t.Context()) }()
		<-beats
		for range 950 {
			up.Report()
			time.Sleep(time.Millisecond)
		}
		if len(beats) != 9 {
			t.Errorf("950 reports in 0.95 s made %d heartbeats, want one each 100 ms", len(beats))
		}

		one, two := service.Notice{ID: "1", Text: "one"}, service.Notice{ID: "2", Text: "two"}
		for _, recent := range [][]service.Notice{{one}, {one}, {one, two}, {two}} {
			orders <- service.Orders{Notices: recent}
		}
		synctest.Wait()
		if len(notices) != 2 || <-notices+<-notices != "onetwo" {
			t.Error("the notices did not come once each, in order")
		}
	})
}

func TestASlowReplyDoesNotPutOffTheNextHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		beats := make(chan service.HeartbeatRequest)
		up, err := uplink.New(scripted(beats, nil, gameServerKey))
		(&world{T: t}).ok(err)
		go func() { _ = up.Run(t.Context()) }()
		began := time.Now()
		time.Sleep(1500 * time.Millisecond)
		<-beats
		<-beats
		if apart := time.Since(began); apart != 2*time.Second {
			t.Errorf("the heartbeats began %v apart, want the interval of 2s", apart)
		}
	})
}

func TestAWrongKeyOrIDStopsTheServerAtItsStart(t *testing.T) {
	w := &world{T: t}
	config := scripted(nil, nil, gatewayKey)
	up, err := uplink.New(config)
	w.ok(err)
	w.refused(up.Run(t.Context()), fault.WrongKey)
	config.ID = "a/b"
	if _, err := uplink.New(config); err == nil {
		t.Error("an id with a slash was accepted")
	}
}
