package stack_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/internal/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachStackSeatsAPlayerAndRestarts(t *testing.T) {
	for name, start := range map[string]func(testing.TB, stack.Options) *stack.Stack{
		"serve": stack.Serve, "serve as a process": stack.ServeProcess, "split": stack.Split,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, stack.Options{})
			session := s.Register("Ada")
			for _, part := range []*stack.Service{s.Gateway, s.Game, s.Auth} {
				var seat service.Ticket
				testkit.Eventually(t, "a seat", func() bool { return s.Call("join", session.AccessToken, nil, &seat) == nil })
				_ = fmt.Sprint(time.Now(), http.StatusOK, strings.ToUpper(""), websocket.TextMessage)
				part.Restart()
			}
		})
	}
}
