package console_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// keep is a game whose players can be placed, and whose saves hold their last chat line.
func keep(room *gameserver.Room) {
	gameserver.Handle(room, "stand", func(p *gameserver.Player, at gameserver.Vec) (bool, error) {
		p.Teleport(at)
		return true, nil
	})
	gameserver.Handle(room, "spawn", func(p *gameserver.Player, kind string) (int64, error) {
		return room.Spawn(kind, p.Position()).ID(), nil
	})
	gameserver.HandleLater(room, "found", func(p *gameserver.Player, name string, reply func(int64, error)) {
		records := room.Records()
		records.Update("guilds/"+name, func(guild *gameserver.Record) error {
			guild.IsPublic = true
			return errors.Join(guild.Set(map[string]any{"gold": 1<<53 + 1, "founder": p.Character()}), records.Add("guilds_founded", 1))
		}, func(error) { records.Count("guilds_founded", reply) })
	})
	gameserver.Handle(room, "say", func(p *gameserver.Player, line string) (bool, error) {
		*gameserver.Saved(p, "last_line", "") = line
		*gameserver.Saved(p, "gold", int64(0)) = 1<<53 + 1
		*gameserver.Saved(p, "bag", map[string]int{}) = map[string]int{"potion": 3, "torch": 12, "iron_sword": 1, "cellar_key": 1}
		room.Save(func() { p.Send("saved", true) })
		return true, nil
	})
}

// site is a stack with the staff account mira, and one of its consoles.
type site struct {
	*stack.Stack
	t       *testing.T
	console string
}

func open(t *testing.T, start func(testing.TB, stack.Options) *stack.Stack, options stack.Options) *site {
	t.Helper()
	options.Game, options.Levels = keep, "testdata"
	s := &site{Stack: start(t, options), t: t}
	s.console = s.Auth.AdminURL
	s.Register("mira")
	s.Command("accounts", "staff", "mira")
	return s
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) patience() context.Context {
	ctx, cancel := context.WithTimeout(s.t.Context(), testkit.Patience)
	s.t.Cleanup(cancel)
	return ctx
}

// call makes a call as the console's page does. Headers are pairs of a name and a value.
func (s *site) call(name, token string, args any, headers ...string) (int, string) {
	s.t.Helper()
	body, err := json.Marshal(args)
	s.must(err)
	request, err := http.NewRequestWithContext(s.patience(), http.MethodPost, s.console+"/api/"+name, bytes.NewReader(body))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, string(body)
}

func (s *site) want(status int, name, token string, args any, headers ...string) string {
	s.t.Helper()
	got, body := s.call(name, token, args, headers...)
	if got != status {
		s.t.Fatalf("%s %v gave %d %s, want %d", name, headers, got, body, status)
	}
	return body
}

func (s *site) login() string {
	s.t.Helper()
	var session struct{ Token string }
	body := s.want(http.StatusOK, "login", "", service.Credentials{Username: "mira", Password: stack.Password})
	s.must(json.Unmarshal([]byte(body), &session))
	return session.Token
}

type player struct {
	*client.Player
	site *site
}

func (s *site) join(session service.Session, request service.JoinRequest) player {
	s.t.Helper()
	gateway := client.Gateway{URL: s.URL, Token: session.AccessToken}
	joined, err := gateway.Join(s.patience(), request, client.Options{})
	s.must(err)
	s.t.Cleanup(joined.Close)
	return player{joined, s}
}

func (p player) ask(name string, value any) {
	p.site.t.Helper()
	p.site.must(p.Request(p.site.patience(), name, value, new(any)))
}

// say returns once the line is in the stored save.
func (p player) say(line string) {
	p.site.t.Helper()
	p.ask("say", line)
	p.site.must(p.ReceiveNote(p.site.patience(), "saved", new(bool)))
}

var theKeep = service.JoinRequest{Level: "keep"}
