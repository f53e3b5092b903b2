package gameserver

import (
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// maxReportedText is in characters, for each text of a report.
const maxReportedText = 2000

// IsMuted reports whether staff have muted the player. The stock chat obeys it, and so should a chat of your own.
func (p *Player) IsMuted() bool { return p.groups.MutedUntil > p.room.Now().UnixMicro() }

// MuteMessage returns what to tell a muted player, with the reason and the end. It is "" for any other.
func (p *Player) MuteMessage() string {
	if !p.IsMuted() {
		return ""
	}
	return p.groups.MuteMessage
}

// ReportedLine is something that a player wrote, for staff to read.
type ReportedLine struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// Account and Name are those of who wrote it. They need not be in the room any more.
	Account int64
	Name    string
	// Channel says where it was written.
	Channel string
	// Text must be what the server heard, never what the reporter claims.
	Text string
	// Reason is the reporter's.
	Reason string
}

// ReportLine files this player's report of a line, which staff then see in the console. Each text is
// cut to 2,000 characters. A second report of one line is dropped, as is one past a player's 20 open reports.
func (p *Player) ReportLine(line ReportedLine) {
	cut := func(text string) string {
		runes := []rune(wire.OneLine(text))
		return string(runes[:min(len(runes), maxReportedText)])
	}
	publish(p.room, service.RoomReports, service.RoomReport{
		Room: p.room.setup.ID, Reporter: p.Account(), ReporterName: p.Name(), Sender: line.Account,
		SenderName: cut(line.Name), Channel: cut(line.Channel), Text: cut(line.Text), Reason: cut(line.Reason),
	})
}
