package rules

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// reportableLines is how many of a room's newest lines can be reported.
const reportableLines = 1000

// recentLines is a ring. It outlasts a sender's stay, since many leave right after the line that matters.
type recentLines struct {
	lines []recentLine
	next  int
}

type recentLine struct {
	ChatLine
	account int64
}

func (r *recentLines) add(from *gameserver.Player, line ChatLine) {
	if len(r.lines) < reportableLines {
		r.lines = append(r.lines, recentLine{})
	}
	r.lines[r.next] = recentLine{line, from.Account()}
	r.next = (r.next + 1) % reportableLines
}

// reportedLine is the value of the request "tickhall.report".
type reportedLine struct {
	From   string `validate:"required"`
	Text   string `validate:"required"`
	Reason string `validate:"max=500"`
}

// report passes on only what the room has heard, so that nobody can put words into another's mouth.
func (c *Chat) report(p *gameserver.Player, reported reportedLine) error {
	if err := c.spend(p); err != nil {
		return err
	}
	at := slices.IndexFunc(c.recent.lines, func(line recentLine) bool {
		isForOthers := line.account == p.Account() || (line.Channel == "whisper" && line.To != p.Name())
		return !isForOthers && line.From == reported.From && line.Text == reported.Text
	})
	if at < 0 {
		return gameserver.Fail("line_not_found", "this room does not have that line of another player, so it cannot be reported")
	}
	line := c.recent.lines[at]
	p.ReportLine(gameserver.ReportedLine{Account: line.account, Name: line.From, Channel: line.Channel, Text: line.Text, Reason: reported.Reason})
	return nil
}
