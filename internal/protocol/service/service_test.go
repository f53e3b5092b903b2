package service_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

var (
	keys = service.Keys{Gateway: strings.Repeat("g", 32), GameServer: strings.Repeat("s", 32)}
	echo = service.Call[string, string]{Name: "echo", Role: service.Gateway}
)

func echoServer(log *bytes.Buffer) *service.Mux {
	mux := service.NewMux(keys, slog.New(slog.NewTextHandler(log, nil)))
	echo.Handle(mux, func(_ context.Context, text string) (string, error) {
		switch text {
		case "refuse":
			return "", fault.RateLimited.New("slow down").After(3 * time.Second)
		case "fail":
			return "", errors.New("inner detail")
		case "panic":
			panic("inner detail")
		}
		return text, nil
	})
	return mux
}

func overSocket(t *testing.T, handler http.Handler, key string) *service.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := service.NewClient([]string{server.URL + "/"}, key)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func TestCallsAreTheSameOverASocketAndInProcess(t *testing.T) {
	for name, connect := range map[string]func(*testing.T, http.Handler, string) *service.Client{
		"socket": overSocket,
		"in process": func(_ *testing.T, handler http.Handler, key string) *service.Client {
			return service.InProcess(handler, key)
		},
	} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			mux := echoServer(&log)
			client := connect(t, mux, keys.Gateway)
			if got, err := echo.Do(t.Context(), client, "héllo"); got != "héllo" || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
			_, err := echo.Do(t.Context(), client, "refuse")
			if got, want := *fault.From(err), *fault.RateLimited.New("slow down").After(3 * time.Second); got != want {
				t.Errorf("the refusal came as %+v, want %+v", got, want)
			}
			for _, text := range []string{"fail", "panic"} {
				log.Reset()
				_, err := echo.Do(t.Context(), client, text)
				if !fault.Internal.Is(err) || strings.Contains(err.Error(), "inner") || !strings.Contains(log.String(), "inner detail") {
					t.Errorf("%s gave %v and the log %q; want the detail in the log alone", text, err, log.String())
				}
			}
			if _, err := echo.Do(t.Context(), connect(t, mux, keys.GameServer), "hello"); !fault.WrongKey.Is(err) {
				t.Errorf("another role's key gave %v", err)
			}
			if _, err := (service.Call[int, string]{Name: echo.Name}).Do(t.Context(), client, 7); !fault.BadRequest.Is(err) {
				t.Errorf("a body of the wrong type gave %v", err)
			}
		})
	}
}

func TestABodyOverTheLimitIsRefused(t *testing.T) {
	client := service.InProcess(echoServer(new(bytes.Buffer)), keys.Gateway)
	if _, err := echo.Do(t.Context(), client, strings.Repeat("x", 1<<20)); !fault.TooLarge.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoAuthserverIsUnavailableAndItsAddressStaysHidden(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"a dropped connection": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"a proxy's error page": func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<html>", http.StatusBadGateway) },
		"another site":         func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<html>", http.StatusOK) },
	} {
		_, err := echo.Do(t.Context(), overSocket(t, handler, keys.Gateway), "hello")
		if !fault.Unavailable.Is(err) || strings.Contains(fault.From(err).Message, "127.0.0.1") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestKeysAndAddressesAreChecked(t *testing.T) {
	if err := keys.Validate(); err != nil {
		t.Error(err)
	}
	for _, bad := range []service.Keys{
		{Gateway: keys.Gateway},
		{Gateway: keys.Gateway, GameServer: keys.Gateway},
		{Gateway: keys.Gateway, GameServer: keys.GameServer, Host: "short"},
	} {
		if bad.Validate() == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
	if err := keys.Check(service.DedicatedHost, ""); !fault.WrongKey.Is(err) {
		t.Errorf("an empty host key, where none is set, gave %v", err)
	}
	for _, address := range []string{"", "authserver:1911", "ws://authserver"} {
		if _, err := service.NewClient([]string{address}, keys.Gateway); err == nil {
			t.Errorf("the address %q was accepted", address)
		}
	}
}
