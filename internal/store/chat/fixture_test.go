package chat_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/chat"
	"github.com/tickhall/tickhall/internal/store/playertest"
	"github.com/tickhall/tickhall/internal/testkit"
)

type world struct {
	*playertest.World
	store *chat.Store
	staff audit.Actor
}

func each(t *testing.T, test func(*testing.T, world)) {
	t.Helper()
	playertest.Each(t, func(t *testing.T, w *playertest.World) {
		test(t, world{w, chat.NewStore(w.DB, chat.Config{Now: w.Now}), audit.Actor{DB: w.DB, Accounts: w.Accounts, Name: "mira"}})
	})
}

type player struct {
	*playertest.Player
	w world
}

func (w world) player(name string) player { return player{w.Player(name), w} }

// gather puts players into a party, a guild and the channel "trade".
func (w world) gather(id int64, players ...player) {
	w.T.Helper()
	w.Exec(`INSERT INTO parties (id, code) VALUES ($1, $2)`, id, fmt.Sprint(id))
	w.Exec(`INSERT INTO guilds (id, name, name_key, created_at) VALUES ($1, $2, $2, 0)`, id, fmt.Sprint(id))
	for _, p := range players {
		w.Exec(`INSERT INTO party_members (account_id, party_id, leader, joined_at) VALUES ($1, $2, FALSE, 0)`, p.Account, id)
		w.Exec(`INSERT INTO guild_members (character_id, guild_id, role, joined_at) VALUES ($1, $2, 'owner', 0)`, p.Character, id)
		testkit.Must(w.T, p.join("Trade"))
	}
}

func (p player) join(channel string) error {
	_, err := p.w.store.Join(p.w.T.Context(), playertest.Call(p.Player, service.ChannelArgs{Channel: channel}))
	return err
}

func (p player) send(args service.SendChatArgs) (service.ChatLine, error) {
	return p.w.store.Send(p.w.T.Context(), playertest.Call(p.Player, args))
}

// try takes a channel, or "whisper NAME".
func (p player) try(where, text string) error {
	channel, to, _ := strings.Cut(where, " ")
	_, err := p.send(service.SendChatArgs{Channel: channel, To: to, Text: text, Nonce: rand.Text()})
	return err
}

// say takes a second, and makes its call twice, as a gateway does that has lost the first reply.
func (p player) say(where, text string) service.ChatLine {
	p.w.T.Helper()
	p.w.Pass(time.Second)
	channel, to, _ := strings.Cut(where, " ")
	args := service.SendChatArgs{Channel: channel, To: to, Text: text, Nonce: rand.Text()}
	line, err := p.send(args)
	testkit.Must(p.w.T, err)
	if again, err := p.send(args); err != nil || again != line {
		p.w.T.Fatalf("%+v was repeated as %+v, %v", line, again, err)
	}
	return line
}

func (p player) history(channel string) ([]service.ChatLine, error) {
	history, err := p.w.store.History(p.w.T.Context(), playertest.Call(p.Player, service.ChatHistoryArgs{Channel: channel}))
	return history.Lines, err
}

func (p player) report(line service.ChatLine, reason string) error {
	_, err := p.w.store.Report(p.w.T.Context(), playertest.Call(p.Player, service.ReportChatArgs{Line: line.ID, Reason: reason}))
	return err
}

func (p player) compare(what string, lines []service.ChatLine, want string) {
	p.w.T.Helper()
	var got []string
	for _, line := range lines {
		got = append(got, fmt.Sprintf("%s %s>%s:%s", line.Channel, line.From, line.To, line.Text))
	}
	if all := strings.Join(got, "|"); all != want {
		p.w.T.Fatalf("%s %s %q, want %q", p.Name, what, all, want)
	}
}

// heard compares the lines that were pushed since the last time.
func (p player) heard(want string) {
	p.w.T.Helper()
	var lines []service.ChatLine
	for _, body := range p.Pushes("chat.line") {
		var line service.ChatLine
		testkit.Must(p.w.T, json.Unmarshal(body, &line))
		lines = append(lines, line)
	}
	p.compare("heard", lines, want)
}

func (p player) reads(channel, want string) {
	p.w.T.Helper()
	lines, err := p.history(channel)
	testkit.Must(p.w.T, err)
	p.compare("reads", lines, want)
}
