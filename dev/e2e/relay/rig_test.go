// Package relay_test plays Godot's own multiplayer API over real stacks.
package relay_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// puppet is a Godot process that evaluates GDScript expressions.
type puppet struct {
	*testkit.Process
	t *testing.T
}

type printed struct{ Text string }

func startPuppet(t *testing.T, url string, allowErrors ...string) puppet {
	return puppet{t: t, Process: testkit.Godot{
		Script: "res://tests/multiplayer/puppet.gd", Args: []string{url}, Flags: []string{"--max-fps", "60"}, AllowErrors: allowErrors,
	}.Start(t)}
}

// do returns an expression's value. A Callable is called and awaited.
func (p puppet) do(format string, args ...any) string {
	p.t.Helper()
	var value printed
	p.Send(fmt.Sprintf(format, args...))
	p.Await("value", &value)
	return value.Text
}

func (p puppet) expect(want, format string, args ...any) {
	p.t.Helper()
	if got := p.do(format, args...); got != want {
		p.t.Fatalf("%s gave %q, want %q", format, got, want)
	}
}

// enter joins a room and assigns the peer.
func (p puppet) enter(level, options string) {
	p.t.Helper()
	p.expect("ok", "join.bind(%q, %s)", level, options)
	p.do("assign()")
}

func (p puppet) log() (lines []string) {
	for _, line := range testkit.Events[printed](p.Process, "told") {
		lines = append(lines, line.Text)
	}
	return lines
}

func (p puppet) hears(format string, args ...any) {
	p.t.Helper()
	line := fmt.Sprintf(format, args...)
	testkit.Eventually(p.t, line, func() bool { return slices.Contains(p.log(), line) })
}

func patience(tb testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(tb.Context(), testkit.Patience)
	tb.Cleanup(cancel)
	return ctx
}

func wantCode(tb testing.TB, err error, code string) {
	tb.Helper()
	if err == nil || fault.From(err).Code != code {
		tb.Fatalf("got %v, want %s", err, code)
	}
}

func guest(s *stack.Stack) *client.Gateway {
	return &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
}

func seat(tb testing.TB, account *client.Gateway, request service.JoinRequest) *client.Player {
	tb.Helper()
	player, err := account.Join(patience(tb), request, client.Options{})
	testkit.Must(tb, err)
	tb.Cleanup(player.Close)
	return player
}

// room returns a host and its players, whose ids count from 2.
func room(tb testing.TB, s *stack.Stack, count int) (host *client.Player, players []*client.Player) {
	tb.Helper()
	host = seat(tb, guest(s), service.JoinRequest{Level: "relay", Create: true})
	for range count {
		players = append(players, seat(tb, guest(s), service.JoinRequest{Room: host.Welcome().Room}))
	}
	return host, players
}

func packet(peer int32, content string) []byte {
	const reliable, channel = 2, 0
	header := append(binary.LittleEndian.AppendUint32(nil, uint32(peer)), reliable, channel)
	return append(binary.LittleEndian.AppendUint32(header, uint32(len(content))), content...)
}

func packets(each ...[]byte) wire.Message {
	return wire.Message{Kind: wire.Packets, Body: slices.Concat(each...)}
}

// wantPackets fails unless these are the next packets that come.
func wantPackets(tb testing.TB, player *client.Player, each ...[]byte) {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), testkit.Patience)
	defer cancel()
	var got []byte
	want := slices.Concat(each...)
	for len(got) < len(want) {
		message, err := player.Receive(ctx)
		testkit.Must(tb, err)
		if message.Kind == wire.Packets {
			got = append(got, message.Body...)
		}
	}
	if !slices.Equal(got, want) {
		tb.Fatalf("got the packets %.200q, want %.200q", got, want)
	}
}
