package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/moderation"
)

type storedLine struct {
	service.ChatLine
	order, account int64
}

// readLines takes a condition on the line l and its sender c.
func readLines(ctx context.Context, q database.Querier, condition string, values ...any) ([]storedLine, error) {
	return database.All(ctx, q, func(row database.Row) (l storedLine, err error) {
		err = row.Scan(&l.order, &l.ID, &l.Channel, &l.From, &l.Character, &l.account, &l.To, &l.Text, &l.SentAt)
		l.Channel, _, _ = strings.Cut(l.Channel, ":")
		l.SentAt = time.UnixMicro(l.SentAt).Unix()
		return l, err
	}, `SELECT l.id, l.line, l.history, c.name, c.id, c.account_id, coalesce(r.name, ''), l.text, l.sent_at FROM chat_lines l
		JOIN characters c ON c.id = l.sender_id LEFT JOIN characters r ON r.id = l.recipient_id WHERE `+condition, values...)
}

const notBlocked = `NOT EXISTS (SELECT 1 FROM blocks WHERE account_id = $1 AND blocked_id = c.account_id)`

// History returns the newest lines of one of the caller's channels, or of all together.
func (s *Store) History(ctx context.Context, call service.AccountCall[service.ChatHistoryArgs]) (service.ChatLines, error) {
	now := s.config.Now()
	who, err := account.Authenticate(ctx, s.db, call.Token, now)
	if err != nil {
		return service.ChatLines{}, err
	}
	channels := make([]channel, 1)
	if call.Args.Channel == "" {
		channels, err = s.channelsOf(ctx, s.db, who.Character)
	} else {
		channels[0], err = s.channelOf(ctx, s.db, who.Character, call.Args.Channel)
	}
	var all []storedLine
	for i := 0; i < len(channels) && err == nil; i++ {
		var lines []storedLine
		lines, err = readLines(ctx, s.db, notBlocked+` AND l.history = $2 AND l.expires_at > $3 ORDER BY l.id DESC LIMIT $4`,
			who.ID, channels[i].history(), now.UnixMicro(), historyLength)
		all = append(all, lines...)
	}
	slices.SortFunc(all, func(a, b storedLine) int { return cmp.Compare(a.order, b.order) })
	return service.ChatLines{Lines: forPlayers(all[max(len(all)-historyLength, 0):])}, err
}

func forPlayers(stored []storedLine) (lines []service.ChatLine) {
	for _, line := range stored {
		lines = append(lines, line.ChatLine)
	}
	return lines
}

// Report shows a line to staff, with its text as the server has it. Only those who got the line know its id,
// so a player who has since been thrown out of the channel can still report it.
func (s *Store) Report(ctx context.Context, call service.AccountCall[service.ReportChatArgs]) (service.Empty, error) {
	now := s.config.Now()
	who, err := account.Authenticate(ctx, s.db, call.Token, now)
	if err != nil {
		return service.Empty{}, err
	}
	return service.Empty{}, s.db.Tx(ctx, func(tx *database.Tx) error {
		found, err := readLines(ctx, tx, `l.line = $1 LIMIT 1`, call.Args.Line)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fault.LineNotFound.New("that line is no longer kept, so it cannot be reported")
		}
		line := found[0]
		if line.account == who.ID {
			return fault.BadRequest.New("you cannot report a line of your own")
		}
		if err := account.Lock(ctx, tx, who.ID, line.account); err != nil {
			return err
		}
		return moderation.File(ctx, tx, moderation.Report{
			At: now, Reporter: who.ID, ReporterName: who.Character.Name, Sender: line.account, SenderName: line.From,
			Line: line.ID, Channel: line.Channel, Text: line.Text, Reason: wire.OneLine(call.Args.Reason),
		})
	})
}

// Export returns a character's named channels, the lines that they sent and the whispers that they got, or nil.
func Export(ctx context.Context, q database.Querier, characterID int64) (any, error) {
	me, err := character.Get(ctx, q, characterID)
	if err != nil {
		return nil, err
	}
	channels, err := joinedBy(ctx, q, characterID)
	if err != nil {
		return nil, err
	}
	// Only their own copy of a whisper: a missing second one would tell them of a block.
	lines, err := readLines(ctx, q, notBlocked+` AND (l.history = $2 OR (l.sender_id = $3 AND l.recipient_id IS NULL)) ORDER BY l.id`,
		me.Account, channel{whisper, me.ID}.history(), me.ID)
	if len(channels)+len(lines) == 0 {
		return nil, err
	}
	return struct {
		Channels []string           `json:"channels,omitempty"`
		Lines    []service.ChatLine `json:"lines,omitempty"`
	}{channels, forPlayers(lines)}, err
}
