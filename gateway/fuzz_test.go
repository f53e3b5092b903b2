package gateway

import (
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func FuzzSocketRequest(f *testing.F) {
	for _, seed := range []string{`{"id":1,"op":"join","args":{"level":"a","capacity":2,"settings":{"a":[1]}}}`, `{"id":1,"args":7}`, `{"id":1e99}`, "\xff", `[`} {
		f.Add([]byte(seed))
	}
	g := &Server{validate: newValidator(), limits: Limits{MaxRequest: 1 << 10}}
	f.Fuzz(func(t *testing.T, data []byte) {
		asked, failure := (&socket{gateway: g}).parse(frame{websocket.TextMessage, data})
		if failure != nil {
			if !fault.BadFrame.Is(failure) && !fault.TooLarge.Is(failure) {
				t.Fatalf("a frame got %v", failure)
			}
			return
		}
		if err := g.readArguments(asked.Arguments, &service.JoinRequest{}); err != nil && !fault.BadRequest.Is(err) {
			t.Fatalf("arguments got %v", err)
		}
	})
}
