package gameserver

import (
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// sizeClass says how a save stands to its limit. Every save is stored whole all
// the same, since it may hold one side of a trade. What is limited is its player's messages.
type sizeClass int

const (
	withinLimit sizeClass = iota
	// nearLimit is only logged.
	nearLimit
	// overLimit refuses the messages that are seen to make the save grow.
	overLimit
	// farOverLimit refuses every message, so that joining again and again cannot grow it without end.
	farOverLimit
)

const (
	farOverFactor = 4
	// Nesting counts like size, since a save deeper than variant.MaxDepth cannot be written.
	deepSave, farTooDeepSave = variant.MaxDepth / 2, variant.MaxDepth * 3 / 4
	// measureEvery is the count of a player's messages after which their save is measured between batches.
	measureEvery = 32
	// Over the limit, each message costs two encodings of a large save, so few are handled.
	measuredPerSecond, measuredBurst = 5, 20
)

// saveSize is what a room knows of the size of one save.
type saveSize struct {
	bytes         int
	class, logged sizeClass
	// messages and messageBytes count what the player has sent since the last measure.
	messages, messageBytes int
	growers                map[string]bool
	measured               *rate.Limiter
}

func classOf(content []byte, limit int) sizeClass {
	deep := variant.Check(content, deepSave) != nil
	switch size := len(content); {
	case size > farOverFactor*limit, deep && variant.Check(content, farTooDeepSave) != nil:
		return farOverLimit
	case size > limit, deep:
		return overLimit
	case size > limit/4*3:
		return nearLimit
	default:
		return withinLimit
	}
}

// note reports whether the save has got into a class that the log has not been told of.
func (s *saveSize) note(content []byte, limit int) (isNews bool) {
	s.messages, s.messageBytes = 0, 0
	if len(content) == s.bytes {
		return false
	}
	if s.bytes, s.class = len(content), classOf(content, limit); s.class < overLimit {
		s.growers = nil
	}
	isNews, s.logged = s.class > s.logged, max(s.logged, s.class)
	return isNews
}

func (p *Player) checkSaveSize(content []byte) {
	s, limit := &p.save.size, p.room.setup.Limits.MaxSave
	if !s.note(content, limit) {
		return
	}
	log := p.room.Log().With("account", p.Account(), "bytes", len(content), "limit", limit, "largest_part", p.save.file.LargestPart())
	if s.class == nearLimit {
		log.Warn("a save is near its limit; keep less in it, or raise --max-save")
		return
	}
	log.Error("a save is over its limit of size or nesting, so its player's messages are restricted; trim it in a join hook, or raise --max-save")
	p.sendProtocolNote(wire.NoticeNote, wire.Notice{Code: fault.SaveTooLarge.Code, Message: "your save is full; make room in it"})
}

// dispatchWithinSaveLimit hands a message to the game, unless the player's save or the room's is too large for that.
func (p *Player) dispatchWithinSaveLimit(message wire.Message) {
	r := p.room
	p.save.size.guard(p, message, "your save", p.encodeSave, func() {
		// What only scripts change is held to the limit in Godot.
		if r.Key() == "" || r.save == nil || len(r.save.open) == 0 {
			r.dispatch(p, message)
		} else {
			r.save.size.guard(p, message, "this room's save", r.encodeRoomSave, func() { r.dispatch(p, message) })
		}
	})
}

func (s *saveSize) guard(p *Player, message wire.Message, whose string, measure func() []byte, dispatch func()) {
	r := p.room
	if s.class < overLimit {
		dispatch()
		s.messages, s.messageBytes = s.messages+1, s.messageBytes+len(message.Body)
		if s.messages >= measureEvery || s.messageBytes > r.setup.Limits.MaxSave/8 {
			measure()
		}
		return
	}
	if s.growers == nil {
		s.growers, s.measured = map[string]bool{}, rate.NewLimiter(measuredPerSecond, measuredBurst)
	}
	if s.class == farOverLimit || s.growers[message.Name] || !s.measured.AllowN(r.Now(), 1) {
		r.reply(p, message, nil, refuse(fault.SaveTooLarge, "%q was not handled, since %s is full; make room in it, or tell the game's operator", message.Name, whose))
		return
	}
	before := len(measure())
	dispatch()
	if len(measure()) > before && s.growers != nil {
		s.growers[message.Name] = true
	}
}
