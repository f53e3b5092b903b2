package wire

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// ServerType is the first byte of a record from a server.
type ServerType byte

// The records that a server sends. Those from ServerSpawn on are world records.
const (
	ServerGoodbye ServerType = iota
	ServerWelcome
	ServerTick
	ServerPong
	ServerAck
	ServerResync
	ServerMove
	ServerMessage
	ServerSpawn
	ServerRemove
	ServerNudges
	ServerLine
	ServerTurn
	ServerProperty
	ServerEvent
)

// FirstExtension starts the types that are kept for later servers. Each such
// record states its length, so that a client which does not know it can skip it.
const FirstExtension ServerType = 128

// Welcome tells a client where it is. The fields with a JSON name are its details.
type Welcome struct {
	Start    int64 `json:"-"`
	Tick     int64 `json:"-"`
	Received int64 `json:"-"`

	Server      string          `json:"server"`
	Resume      string          `json:"resume"`
	Entity      int64           `json:"entity"`
	Account     int64           `json:"account"`
	Name        string          `json:"name"`
	Room        string          `json:"room"`
	Code        string          `json:"code,omitempty"`
	Key         string          `json:"key,omitempty"`
	Settings    json.RawMessage `json:"settings,omitempty"`
	Level       string          `json:"level"`
	Scene       string          `json:"scene,omitempty"`
	Fingerprint string          `json:"fingerprint,omitempty"`
	Scripted    bool            `json:"scripted,omitempty"`
	Mode        string          `json:"mode"`
	Dimensions  int             `json:"dimensions"`
	Geometry    string          `json:"geometry,omitempty"`
	Teleports   string          `json:"teleports,omitempty"`
	ByteRate    int             `json:"byte_rate,omitempty"`
	ByteBurst   int             `json:"byte_burst,omitempty"`
	MaxMessage  int             `json:"max_message"`
	Grace       float64         `json:"grace"`
}

// Pong answers a PING. Its times are in microseconds.
type Pong struct {
	ID      uint16
	Arrived int64
	Held    int64
}

// ServerRecord is a record from a server. Only the fields of its Type are
// set, and its slices point into the frame.
type ServerRecord struct {
	Type     ServerType
	Goodbye  *fault.Error
	Welcome  *Welcome
	Tick     uint16
	Pong     Pong
	Received int64  // Ack
	Payload  []byte // Move, an extension, and the packed nudges of Nudges
	Message  Message

	Slot     uint16
	Spawn    *Spawn
	Line     Line // its Tick is relative to the snapshot's, so never above zero
	Teleport bool
	Rotation Rotation
	Property Property // Property, Event
}

// AppendGoodbye writes a GOODBYE.
func AppendGoodbye(frame []byte, code, message string) []byte {
	return appendBytes(appendBytes(append(frame, byte(ServerGoodbye)), CleanText(code)), CleanText(message))
}

// CleanText returns text as the wire allows it: UTF-8 with no NUL.
func CleanText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// OneLine trims a player's text, and keeps it from faking a second line or reversing those around it.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
}

// AppendWelcome writes a WELCOME. Settings that are not JSON are left out.
func AppendWelcome(frame []byte, welcome Welcome) []byte {
	if !json.Valid(welcome.Settings) {
		welcome.Settings = nil
	}
	details, _ := json.Marshal(welcome) //nolint:errchkjson // Only Settings could fail, and it is valid.
	frame = appendI64(append(frame, byte(ServerWelcome)), welcome.Start)
	frame = appendUint(appendUint(frame, welcome.Tick), welcome.Received)
	return appendBytes(frame, CleanText(string(details)))
}

// AppendTick writes the TICK that starts a snapshot.
func AppendTick(frame []byte, tick int64) []byte {
	return appendU16(append(frame, byte(ServerTick)), uint16(tick))
}

// AppendPong writes a PONG.
func AppendPong(frame []byte, pong Pong) []byte {
	return appendUint(appendI64(appendU16(append(frame, byte(ServerPong)), pong.ID), pong.Arrived), pong.Held)
}

// AppendServerAck writes a server's ACK.
func AppendServerAck(frame []byte, received int64) []byte {
	return appendUint(append(frame, byte(ServerAck)), received)
}

// AppendResync writes a RESYNC.
func AppendResync(frame []byte) []byte { return append(frame, byte(ServerResync)) }

// DecodeServer reads the first record of frame and returns what follows it.
// The space is that of the last WELCOME. Its error is a fault.BadFrame.
func DecodeServer(frame []byte, space Space, record *ServerRecord) (rest []byte, err error) {
	if len(frame) == 0 {
		return nil, fault.BadFrame.New("the frame is empty")
	}
	*record = ServerRecord{Type: ServerType(frame[0])}
	r := reader{rest: frame[1:]}
	switch record.Type {
	case ServerGoodbye:
		record.Goodbye = &fault.Error{Code: string(r.text()), Message: string(r.text())}
	case ServerWelcome:
		record.Welcome = r.welcome()
	case ServerTick:
		record.Tick = r.u16()
	case ServerPong:
		record.Pong = Pong{ID: r.u16(), Arrived: r.i64(), Held: r.uint()}
	case ServerAck:
		record.Received = r.uint()
	case ServerResync:
	case ServerMove:
		record.Payload = r.bytes()
	case ServerMessage:
		record.Message = r.message(false)
	default:
		if record.Type >= FirstExtension {
			record.Payload = r.bytes()
		} else {
			r.worldRecord(space, record)
		}
	}
	return r.finish(frame[0])
}

func (r *reader) welcome() *Welcome {
	welcome := &Welcome{Start: r.i64(), Tick: r.uint(), Received: r.uint()}
	if json.Unmarshal(r.text(), welcome) != nil {
		r.fail("has details that are not a JSON object")
	}
	if welcome.Dimensions != int(Flat) && welcome.Dimensions != int(Solid) {
		r.fail("names dimensions other than 2 or 3")
	}
	return welcome
}
