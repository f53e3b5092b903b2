package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/tickhall/tickhall/gameserver"
)

// Chat passes lines to the room, to those nearby, or to one player in the room. A muted player
// cannot send, and nobody gets the lines of a player whom they have blocked.
type Chat struct {
	// MaxLength is in characters.
	MaxLength int
	// A player may send Burst lines at once, and LinesPerSecond from then on.
	LinesPerSecond float64
	Burst          int
	// NearbyDistance is how far the channel "nearby" carries.
	NearbyDistance float64
	// Filter, unless nil, may change a line, or stop it with an error for the sender.
	Filter func(from *gameserver.Player, line *ChatLine) error

	room       *gameserver.Room
	rateLimits perPlayer[rateLimit]
	recent     recentLines
}

// ChatLine is the value of the message "chat". Its text is plain, never markup.
type ChatLine struct {
	// Channel is "room", "nearby" or "whisper". Empty means "room".
	Channel string `validate:"omitempty,oneof=room nearby whisper"`
	// Text has its control characters turned into spaces, and is trimmed.
	Text string
	// To is the name of the player that a whisper is for.
	To string `json:",omitempty" validate:"required_if=Channel whisper,max=100"`
	// From and Entity are the sender's name and id. The server sets them.
	From   string
	Entity int64
}

// AddChat answers the requests "chat" and "tickhall.report", unless the level's TickhallRules turns chat off.
func AddChat(room *gameserver.Room) *Chat {
	settings := settingsOf(room)
	chat := &Chat{
		MaxLength: 500, LinesPerSecond: 1, Burst: 5,
		NearbyDistance: number(settings, "nearby_distance", 0),
		room:           room, rateLimits: newPerPlayer[rateLimit](room),
	}
	gameserver.Provide(room, chat)
	if chat.NearbyDistance == 0 {
		chat.NearbyDistance = room.Level().ViewDistance
	}
	if flag(settings, "chat", true) {
		gameserver.Listen(room, "chat", chat.say)
		gameserver.Listen(room, "tickhall.report", chat.report)
	}
	return chat
}

func (c *Chat) say(p *gameserver.Player, line ChatLine) error {
	if utf8.RuneCountInString(line.Text) > c.MaxLength {
		return gameserver.Fail("too_large", fmt.Sprintf("a chat line is limited to %d characters", c.MaxLength))
	}
	if line.Text = strings.TrimSpace(strings.Map(printable, line.Text)); line.Text == "" {
		return gameserver.Fail("bad_request", "the chat line is empty")
	}
	if err := c.spend(p); err != nil {
		return err
	}
	if p.IsMuted() {
		return gameserver.Fail("muted", p.MuteMessage())
	}
	line.Channel, line.From, line.Entity = cmp.Or(line.Channel, "room"), p.Name(), p.ID()
	if c.Filter != nil {
		if err := c.Filter(p, &line); err != nil {
			return err
		}
	}
	listeners, err := c.listeners(p, &line)
	if err != nil {
		return err
	}
	c.recent.add(p, line)
	c.room.SendTo(slices.DeleteFunc(listeners, func(other *gameserver.Player) bool { return other.HasBlocked(p) }), "chat", line)
	return nil
}

func (c *Chat) spend(p *gameserver.Player) error {
	if !c.rateLimits.of(p).spend(c.room, 1, c.LinesPerSecond, c.Burst) {
		return gameserver.Fail("rate_limited", "you are chatting too fast; wait a moment")
	}
	return nil
}

// listeners always includes the sender, whose chat box shows what the others got.
func (c *Chat) listeners(p *gameserver.Player, line *ChatLine) ([]*gameserver.Player, error) {
	to := line.To
	line.To = ""
	switch line.Channel {
	case "nearby":
		if p.IsHidden() {
			return []*gameserver.Player{p}, nil
		}
		return c.room.PlayersNear(p.Position(), c.NearbyDistance), nil
	case "whisper":
		for _, other := range c.room.Players() {
			if other != p && (other.Name() == to || precis.Nickname.Compare(other.Name(), to)) {
				if p.HasBlocked(other) {
					return nil, gameserver.Fail("player_blocked", "you have blocked that player; unblock them first")
				}
				line.To = other.Name()
				return []*gameserver.Player{p, other}, nil
			}
		}
		return nil, gameserver.Fail("player_not_found", "nobody else in this room has that name")
	default:
		line.Channel = "room"
		return c.room.Players(), nil
	}
}

// printable keeps a line from faking a second one, or reversing those around it.
func printable(r rune) rune {
	if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
		return ' '
	}
	return r
}
