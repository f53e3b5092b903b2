package frames

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// heard is what a server has said on one socket, reduced to what does not depend on timing.
type heard struct {
	// answers counts replies, pushes, messages, welcomes and goodbyes.
	answers int
	// lastMessage is the number of the newest message.
	lastMessage int64
	// searches holds the ids of the requests whose replies describe a search.
	searches map[int64]bool
	world    wire.Mirror
	me       int64
	facts    []string
	// chosen holds the texts that each server makes up for itself, such as tokens.
	chosen  map[string]string
	packets []byte
	// own describes the player as of the last snapshot that showed them.
	own     []string
	goodbye error
}

var (
	madeUp = regexp.MustCompile(`(_token|_secret|_at|\.(device|ticket|url|resume|server|room|geometry|message|id)|(result|WELCOME)\.code)$`)
	timed  = regexp.MustCompile(`\.(cursor|sent_at|expires_at|seconds|deadline)$`)
)

func newHeard() heard { return heard{searches: map[int64]bool{}, chosen: map[string]string{}} }

func (h *heard) take(event Event) error {
	if event.IsText() {
		return h.takeText(event)
	}
	err := h.world.Read(event.Data, h.takeRecord)
	if me := h.world.Find(h.me); me != nil {
		at := h.world.Position(me)
		h.own = []string{fmt.Sprintf("the player ends at %.0f %.0f %.0f, turned %v", at.X, at.Y, at.Z, me.Rotation)}
		for name, value := range me.Properties {
			h.own = append(h.own, fmt.Sprintf("the player ends with %s = %v", name, decoded(value)))
		}
	}
	return err
}

func (h *heard) takeText(event Event) error {
	var reply map[string]any
	err := json.Unmarshal(event.Data, &reply)
	push, isPush := reply["push"].(map[string]any)
	switch id := event.call().ID; {
	case push["kind"] == "idle":
		return err
	case isPush:
		subject := fmt.Sprint("push ", push["kind"])
		h.note(fmt.Sprintf("%s (%d)", subject, h.count(subject)), push)
	case id != nil && h.searches[*id]:
		// Which reply is the first to have the match depends on timing.
		h.note("a search", reply)
	default:
		h.note(fmt.Sprint("reply ", reply["id"], " "), reply)
	}
	h.answers++
	return err
}

func (h *heard) takeRecord(record *wire.ServerRecord) {
	switch record.Type {
	case wire.ServerWelcome:
		var details any
		text, _ := json.Marshal(record.Welcome) // It came from JSON.
		_ = json.Unmarshal(text, &details)
		h.note("WELCOME", details)
		h.me = record.Welcome.Entity
		h.answers++
	case wire.ServerGoodbye:
		h.note("GOODBYE", record.Goodbye.Code)
		h.goodbye = record.Goodbye
		h.answers++
	case wire.ServerMessage:
		if h.lastMessage = record.Message.Number; isOfALobby(record.Message) {
			return
		}
		h.takeMessage(record.Message)
		h.answers++
	case wire.ServerMove:
		h.takeUpdate(record.Payload)
	case wire.ServerSpawn:
		h.note("SPAWN of a "+record.Spawn.Kind, record.Spawn.Name)
		for _, property := range record.Spawn.Properties {
			h.takeProperty(record.Slot, property)
		}
	case wire.ServerProperty:
		h.takeProperty(record.Slot, record.Property)
	case wire.ServerEvent:
		h.note("EVENT "+record.Property.Name, decoded(record.Property.Value))
	default:
	}
}

// isOfALobby tells the notes from before a match starts, of which a room sends more or fewer as its ticks fall.
func isOfALobby(message wire.Message) bool {
	state, _ := decoded(message.Body).(map[string]any)
	return message.Name == "@match" && state["has_started"] == false
}

func (h *heard) takeProperty(slot uint16, property wire.Property) {
	h.note("PROPERTY "+property.Name+" of a "+h.world.InSlot(slot).Kind, fmt.Sprintf("%T", decoded(property.Value)))
}

func (h *heard) takeMessage(message wire.Message) {
	subject := fmt.Sprintf("MESSAGE of kind %d for request %d %s", message.Kind, message.RequestID, message.Name)
	switch message.Kind {
	case wire.Packets:
		h.packets = append(h.packets, message.Body...)
	case wire.Failure:
		h.note(subject, "a failure")
	default:
		// Notes of one name differ only by their order.
		h.note(fmt.Sprintf("%s (%d)", subject, h.count(subject)), decoded(message.Body))
	}
}

func (h *heard) count(subject string) (earlier int) {
	for _, fact := range h.facts {
		if fact == subject {
			earlier++
		}
	}
	h.facts = append(h.facts, subject)
	return earlier + 1
}

func (h *heard) takeUpdate(payload []byte) {
	update, err := movewire.ReadUpdate(payload)
	if err != nil {
		h.note(fmt.Sprintf("MOVE %x", payload), err.Error())
	}
	if update.State != nil {
		h.note("STATE with the speed", update.State.Speed)
	}
	if update.Layout != nil {
		for i, action := range update.Layout.Actions {
			h.note(fmt.Sprint("LAYOUT action ", i), action.Name)
		}
		for i, value := range update.Layout.Values {
			h.note(fmt.Sprint("LAYOUT value ", i), []any{value.Name, value.Size})
		}
	}
	if update.Body != nil {
		h.note("BODY", "a state")
	}
	if update.Place != nil {
		h.note("PLACE by "+update.Place.Cause.String(), update.Place.Position)
	}
	if update.Push != nil {
		h.note("PUSH", *update.Push)
	}
	if update.Traits != nil {
		h.note("TRAITS", []any{update.Traits.Speed, update.Traits.JumpSpeed})
	}
	for index := range update.Doors {
		h.note("DOOR", index)
	}
	for index := range update.Runs {
		h.note("RUN", index)
	}
}

func (h *heard) note(subject string, value any) {
	listing.Flatten(subject, value, func(path string, leaf any) {
		if text, isText := leaf.(string); isText && (madeUp.MatchString(path) || strings.HasPrefix(text, "Guest-")) {
			h.chosen[path], leaf = text, "some text"
		} else if timed.MatchString(path) {
			leaf = fmt.Sprintf("some %T", leaf)
		}
		h.facts = append(h.facts, fmt.Sprintf("%s: %#v", path, leaf))
	})
}

func (h *heard) summary() listing.Listing {
	lines := append([]string{fmt.Sprintf("packets: %x", h.packets)}, h.facts...)
	if h.goodbye != nil { // A cut socket ends at no set moment.
		lines = append(lines, h.own...)
	}
	return listing.Of(lines...)
}

func decoded(encoded []byte) (value any) {
	if len(encoded) > 0 && variant.Unmarshal(encoded, &value) != nil {
		return fmt.Sprintf("the bytes %x", encoded)
	}
	return value
}
