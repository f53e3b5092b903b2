package lag_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestNamed(t *testing.T) {
	if got, err := lag.Named("wifi"); err != nil || got != lag.Wifi {
		t.Errorf("Named(wifi) = %v, %v", got, err)
	}
	if _, err := lag.Named("dsl"); err == nil || !strings.Contains(err.Error(), "fibre, wifi or mobile") {
		t.Errorf("Named(dsl) gave %v, want the choices", err)
	}
}

func TestDelaysInGoAndGDScriptHaveTheStatedSpread(t *testing.T) {
	type spread struct{ Least, Mean, Spikes float64 }
	wants := map[string]spread{
		"fibre":  {8, 8 + 1, 0},
		"wifi":   {25, 25 + 8 + 0.03*200, 0.03},
		"mobile": {60, 60 + 25 + 0.05*400, 0.05},
	}
	near := cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) <= 0.1*max(a, b) })
	godot := testkit.Godot{Script: "res://tests/harness/fixtures/link_delays.gd"}.Run(t)
	for _, l := range lag.All() {
		var inGodot struct{ Delays []time.Duration }
		godot.Await(l.Name, &inGodot)
		var inGo []time.Duration
		path := l.Path(1)
		for i := range inGodot.Delays {
			sent := time.Unix(int64(10*i), 0)
			inGo = append(inGo, path.Arrival(sent).Sub(sent))
		}
		for language, delays := range map[string][]time.Duration{"Go": inGo, "GDScript": inGodot.Delays} {
			got := spread{Least: math.Inf(1)}
			for _, delay := range delays {
				msec := delay.Seconds() * 1e3
				got.Least = min(got.Least, msec)
				got.Mean += msec / float64(len(delays))
				if l.SpikeMin > 0 && delay > l.Base+l.SpikeMin {
					got.Spikes += 1 / float64(len(delays))
				}
			}
			if diff := cmp.Diff(wants[l.Name], got, near); diff != "" {
				t.Errorf("%s in %s (-want +got):\n%s", l.Name, language, diff)
			}
		}
	}
}

func TestASpikeHoldsUpThePacketsBehindIt(t *testing.T) {
	path, last, held := lag.Mobile.Path(1), time.Time{}, 0
	for i := range 1000 {
		arrival := path.Arrival(time.UnixMilli(int64(50 * i)))
		if arrival.Before(last) {
			t.Fatalf("packet %d overtook the one before", i)
		}
		if arrival.Equal(last) {
			held++
		}
		last = arrival
	}
	if held < 200 {
		t.Errorf("%d of 1000 packets were held up, want about 7 behind each of 50 spikes", held)
	}
}

func TestEachDirectionIsDelayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner, peer := net.Pipe()
		conn := lag.Link{Base: time.Second}.Conn(inner, 1)
		go func() { _, _ = io.Copy(peer, peer) }()
		start := time.Now()
		for _, word := range []string{"one", "two"} {
			if _, err := io.WriteString(conn, word); err != nil {
				t.Fatal(err)
			}
		}
		_ = conn.SetReadDeadline(start.Add(time.Second))
		echo := make([]byte, 6)
		if _, err := conn.Read(echo); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("an early read gave %v, want a timeout", err)
		}
		_ = conn.SetReadDeadline(time.Time{})
		if _, err := io.ReadFull(conn, echo); err != nil || string(echo) != "onetwo" || time.Since(start) != 2*time.Second {
			t.Errorf("got %q, %v after %v; want onetwo after 2s", echo, err, time.Since(start))
		}
		_ = conn.Close()
		time.Sleep(time.Minute) // The bubble fails the test if a goroutine is left.
	})
}

func TestWhatWasWrittenBeforeCloseArrivesWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := net.Pipe()
		sender, receiver := lag.Mobile.Conn(a, 1), lag.Mobile.Conn(b, 2)
		sent := make([]byte, 12<<20)
		_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
		go func() {
			_, _ = sender.Write(sent)
			_ = sender.Close()
		}()
		if got, err := io.ReadAll(receiver); err != nil || !bytes.Equal(got, sent) {
			t.Errorf("got %d bytes and %v, want the %d that were sent", len(got), err, len(sent))
		}
		time.Sleep(time.Minute)
	})
}

func TestAPeerThatDoesNotReadStallsTheWriterAndIsLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inner, peer := net.Pipe()
		conn := lag.Fibre.Conn(inner, 1)
		_ = conn.SetWriteDeadline(time.Now().Add(time.Minute))
		if _, err := conn.Write(make([]byte, 16<<20)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("the write gave %v, want a timeout", err)
		}
		_ = conn.Close()
		time.Sleep(time.Minute)
		if _, err := peer.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("the peer read %v, want the end", err)
		}
	})
}

func TestListenerServesHTTPWithTheClientsAddress(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.RemoteAddr)
	}))
	server.Listener = lag.Fibre.Listener(server.Listener)
	server.Start()
	defer server.Close()
	for range 2 {
		start := time.Now()
		response, err := server.Client().Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if took := time.Since(start); !bytes.HasPrefix(body, []byte("127.0.0.1:")) || took < 2*lag.Fibre.Base {
			t.Errorf("got %q after %v, want a loopback address after a round trip", body, took)
		}
	}
}
