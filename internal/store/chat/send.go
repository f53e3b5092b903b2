package chat

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/friends"
	"github.com/tickhall/tickhall/internal/store/moderation"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// sending is one call of Send, inside its transaction.
type sending struct {
	tx       *database.Tx
	from, to character.Character
	line     service.ChatLine
	nonce    string
	now      time.Time
}

// Send stores a line and pushes it to its channel, the sender included. A repeat returns the first line.
func (s *Store) Send(ctx context.Context, call service.AccountCall[service.SendChatArgs]) (service.ChatLine, error) {
	args, now := call.Args, s.config.Now()
	who, err := account.Authenticate(ctx, s.db, call.Token, now)
	if err != nil {
		return service.ChatLine{}, err
	}
	send := sending{from: who.Character, nonce: args.Nonce, now: now}
	if first, sent, err := send.earlier(ctx, s.db); err != nil || sent {
		return first, err
	}
	text, err := cleanLine(args.Text)
	if err == nil {
		err = s.checkMaySpeak(ctx, who.ID, now)
	}
	if err != nil {
		return service.ChatLine{}, err
	}
	err = s.db.Tx(ctx, func(tx *database.Tx) error {
		in, err := s.channelOf(ctx, tx, send.from, args.Channel)
		if err == nil {
			send.to, err = recipient(ctx, tx, in, args.To)
		}
		if err == nil {
			err = account.Lock(ctx, tx, who.ID, cmp.Or(send.to.Account, who.ID))
		}
		if err != nil {
			return err
		}
		// A repeat may have overtaken this call.
		var sent bool
		if send.line, sent, err = send.earlier(ctx, tx); err != nil || sent {
			return err
		}
		send.tx, send.line = tx, service.ChatLine{
			ID: rand.Text(), Channel: in.name, From: send.from.Name, Character: send.from.ID, To: send.to.Name, Text: text, SentAt: now.Unix(),
		}
		if in.name == whisper {
			return send.whisper(ctx)
		}
		return send.toChannel(ctx, in)
	})
	return send.line, err
}

func cleanLine(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return "", fault.TooLarge.New("a chat line is limited to %d characters", maxLength)
	}
	if text = wire.OneLine(text); text == "" {
		return "", fault.BadRequest.New("the chat line is empty")
	}
	return text, nil
}

func (s *Store) checkMaySpeak(ctx context.Context, accountID int64, now time.Time) error {
	if s.lines.Take(strconv.FormatInt(accountID, 10), 1, now) > 0 {
		// Given a time to retry after, the add-on would send waiting lines by itself, in any order.
		return fault.RateLimited.New("you are chatting too fast; wait a moment")
	}
	mute, err := moderation.MuteOf(ctx, s.db, accountID, now)
	if err == nil && mute != nil {
		return mute.Refusal()
	}
	return err
}

func recipient(ctx context.Context, q database.Querier, in channel, name string) (to character.Character, err error) {
	switch {
	case in.name != whisper && name != "":
		// What was meant for one player must not reach a whole channel.
		return to, fault.BadRequest.New(`only the channel "whisper" takes a recipient; leave it out, or whisper`)
	case in.name != whisper:
		return to, nil
	case name == "":
		return to, fault.BadRequest.New("a whisper needs the name of the player that it is for")
	}
	if to, err = character.Find(ctx, q, name); err == nil && to.ID == in.id {
		err = fault.BadRequest.New("you cannot whisper to yourself")
	}
	return to, err
}

func (s *sending) earlier(ctx context.Context, q database.Querier) (line service.ChatLine, sent bool, err error) {
	found, err := readLines(ctx, q, `l.sender_id = $1 AND l.nonce = $2 LIMIT 1`, s.from.ID, s.nonce)
	if len(found) == 0 {
		return line, false, err
	}
	return found[0].ChatLine, true, err
}

func (s *sending) toChannel(ctx context.Context, in channel) error {
	listeners, err := in.listeners(ctx, s.tx)
	if err != nil {
		return err
	}
	return s.deliver(ctx, in, listeners...)
}

// whisper looks the same to the sender whether the recipient is online, away or has blocked them.
func (s *sending) whisper(ctx context.Context) error {
	if err := friends.CheckNotBlocking(ctx, s.tx, s.from.Account, s.to.Account); err != nil {
		return err
	}
	var blocked, chosen bool
	err := s.tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM blocks WHERE account_id = $1 AND blocked_id = $2),
		EXISTS (SELECT 1 FROM characters WHERE id = $3 AND chosen)`, s.to.Account, s.from.Account, s.to.ID).Scan(&blocked, &chosen)
	if err != nil {
		return err
	}
	if err := s.deliver(ctx, channel{whisper, s.from.ID}, s.from.Account); err != nil || blocked {
		return err
	}
	if !chosen {
		return s.deliver(ctx, channel{whisper, s.to.ID})
	}
	return s.deliver(ctx, channel{whisper, s.to.ID}, s.to.Account)
}

// deliver adds the line to a history, trims that, and pushes the line to accounts.
func (s *sending) deliver(ctx context.Context, in channel, accounts ...int64) error {
	_, err := s.tx.Exec(ctx, `INSERT INTO chat_lines (history, line, nonce, sender_id, recipient_id, text, sent_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		in.history(), s.line.ID, s.nonce, s.from.ID, sql.NullInt64{Int64: s.to.ID, Valid: s.to.ID != 0}, s.line.Text, s.now.UnixMicro(), s.now.Add(lineLife).UnixMicro())
	if err != nil {
		return err
	}
	// Each line looks only at the two oldest, so a busy channel costs no more for each than a quiet one.
	_, err = s.tx.Exec(ctx, `DELETE FROM chat_lines WHERE id IN (SELECT id FROM chat_lines WHERE history = $1 ORDER BY id LIMIT 2) AND sent_at < $2
		AND id <= (SELECT id FROM chat_lines WHERE history = $1 ORDER BY id DESC LIMIT 1 OFFSET $3)`, in.history(), s.now.Add(-reportTime).UnixMicro(), historyLength)
	pushes.Send(s.tx, pushes.Push{To: accounts, From: s.from.Account, Kind: service.PushChat, Body: s.line})
	return err
}
