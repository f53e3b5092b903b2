package service_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestAClientKeepsToOneAuthserverUntilItFails(t *testing.T) {
	var (
		answered, broken atomic.Int32
		urls             []string
	)
	for number := int32(1); number <= 2; number++ {
		mux := echoServer(&bytes.Buffer{})
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if broken.Load() == number {
				panic(http.ErrAbortHandler)
			}
			if r.Method == http.MethodPost {
				answered.Store(number)
			}
			mux.ServeHTTP(w, r)
		}))
		defer server.Close()
		urls = append(urls, server.URL)
	}
	client, err := service.NewClient(urls, keys.Gateway)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	call := func(text string) error {
		_, err := echo.Do(t.Context(), client, text)
		return err
	}
	for range 3 {
		refusal := call("refuse")
		used := answered.Load()
		if err := call("hello"); !fault.RateLimited.Is(refusal) || err != nil || answered.Load() != used {
			t.Fatalf("after %v from %d, a call gave %v from %d", refusal, used, err, answered.Load())
		}
		broken.Store(used)
		if first, second := call("hello"), call("hello"); !fault.Unavailable.Is(first) || second != nil {
			t.Fatalf("with %d broken, two calls gave %v and %v", used, first, second)
		}
	}
	if _, err := service.NewClient(nil, keys.Gateway); err == nil {
		t.Error("an empty list was taken")
	}
}

func TestAnOutageIsLoggedOnceInTenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		mux := echoServer(&log)
		mux.Explain = func(error) error { return fault.Unavailable.New("the database is down") }
		for range 250 {
			if _, err := echo.Do(t.Context(), service.InProcess(mux, keys.Gateway), "fail"); !fault.Unavailable.Is(err) {
				t.Fatal(err)
			}
			time.Sleep(100 * time.Millisecond)
		}
		if lines := strings.Count(log.String(), "inner detail"); lines != 3 {
			t.Errorf("25 s of failures made %d lines", lines)
		}
	})
}
