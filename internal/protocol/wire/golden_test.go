package wire_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

type goldenRecord struct {
	Hex, Body                    hexBytes
	Type, Secret, Name, Text     string
	Received, Tick, Number, Held int64
	ID                           uint16
	Kind                         wire.MessageKind
	StepVersion                  int64  `json:"step_version"`
	LatencyMS                    uint16 `json:"latency_ms"`
	RequestID                    int64  `json:"request_id"`
	Arrived                      int64  `json:"arrived,string"`
}

type goldenEntity struct {
	ID                 int64
	Kind, Name         string
	Position, Rotation [3]float64
	Properties         map[string]hexBytes
	Teleports          int
}

type goldenEvent struct {
	ID    int64
	Name  string
	Value hexBytes
}

type goldenFrame struct {
	Hex      hexBytes
	Tick     int64
	Entities []goldenEntity
	Events   []goldenEvent
}

type goldenFile struct {
	Client, Server []goldenRecord
	BadClient      []goldenRecord `json:"bad_client"`
	BadServer      []goldenRecord `json:"bad_server"`
	LaterServer    []goldenRecord `json:"later_server"`
	Sessions       []struct {
		Name   string
		Frames []goldenFrame
	}
}

func readGolden(t testing.TB) (golden goldenFile) {
	t.Helper()
	content, err := os.ReadFile("../../../godot-client/tests/golden/wire.json")
	if err == nil {
		err = json.Unmarshal(content, &golden)
	}
	if err != nil || len(golden.Sessions) == 0 {
		t.Fatalf("no golden sessions: %v", err)
	}
	return golden
}

func (g goldenRecord) message() wire.Message {
	return wire.Message{Number: g.Number, Kind: g.Kind, RequestID: g.RequestID, Name: g.Name, Body: g.Body}
}

func encodeClient(record wire.ClientRecord) []byte {
	switch record.Type {
	case wire.ClientTicket:
		return wire.AppendTicket(nil, string(record.Secret), record.StepVersion)
	case wire.ClientResume:
		return wire.AppendResume(nil, string(record.Secret), record.Received)
	case wire.ClientPing:
		return wire.AppendPing(nil, record.PingID, record.LatencyMS)
	case wire.ClientAck:
		return wire.AppendClientAck(nil, int64(record.Tick), record.Received)
	case wire.ClientReady:
		return wire.AppendReady(nil)
	case wire.ClientMove:
		return wire.AppendMove(nil, record.Payload)
	case wire.ClientMessage:
		return wire.AppendMessage(nil, record.Message)
	default:
		return wire.AppendLeave(nil)
	}
}

func encodeServer(frame []byte, space wire.Space, record *wire.ServerRecord) []byte {
	switch record.Type {
	case wire.ServerGoodbye:
		return wire.AppendGoodbye(frame, record.Goodbye.Code, record.Goodbye.Message)
	case wire.ServerWelcome:
		return wire.AppendWelcome(frame, *record.Welcome)
	case wire.ServerTick:
		return wire.AppendTick(frame, int64(record.Tick))
	case wire.ServerPong:
		return wire.AppendPong(frame, record.Pong)
	case wire.ServerAck:
		return wire.AppendServerAck(frame, record.Received)
	case wire.ServerResync:
		return wire.AppendResync(frame)
	case wire.ServerMove:
		return wire.AppendMove(frame, record.Payload)
	case wire.ServerMessage:
		return wire.AppendMessage(frame, record.Message)
	case wire.ServerSpawn:
		return space.AppendSpawn(frame, record.Slot, record.Spawn, 0)
	case wire.ServerRemove:
		return wire.AppendRemove(frame, record.Slot)
	case wire.ServerNudges:
		var nudges []wire.Nudge
		for packed := range slices.Chunk(record.Payload, wire.NudgeSize) {
			nudges = append(nudges, wire.NudgeAt(packed))
		}
		return wire.AppendNudges(frame, nudges)
	case wire.ServerTumbles:
		var tumbles []wire.Tumble
		for packed := range slices.Chunk(record.Payload, wire.TumbleSize) {
			tumbles = append(tumbles, wire.TumbleAt(packed))
		}
		return wire.AppendTumbles(frame, tumbles)
	case wire.ServerLine:
		return space.AppendLine(frame, record.Slot, record.Line, record.Teleport, 0)
	case wire.ServerTurn:
		return space.AppendTurn(frame, record.Slot, record.Rotation)
	case wire.ServerProperty:
		return wire.AppendProperty(frame, record.Slot, record.Property)
	default:
		return wire.AppendEvent(frame, record.Slot, record.Property)
	}
}

func TestGoldenClientRecords(t *testing.T) {
	for _, g := range readGolden(t).Client {
		want := map[string]wire.ClientRecord{
			"ticket":  {Type: wire.ClientTicket, Secret: []byte(g.Secret), StepVersion: g.StepVersion},
			"resume":  {Type: wire.ClientResume, Secret: []byte(g.Secret), Received: g.Received},
			"ping":    {Type: wire.ClientPing, PingID: g.ID, LatencyMS: g.LatencyMS},
			"ack":     {Type: wire.ClientAck, Tick: uint16(g.Tick), Received: g.Received},
			"ready":   {Type: wire.ClientReady},
			"move":    {Type: wire.ClientMove, Payload: g.Body},
			"message": {Type: wire.ClientMessage, Message: g.message()},
			"leave":   {Type: wire.ClientLeave},
		}[g.Type]
		var got wire.ClientRecord
		rest, err := wire.DecodeClient(g.Hex, &got)
		if diff := cmp.Diff(want, got); diff != "" || err != nil || len(rest) > 0 {
			t.Errorf("%s: error %v, %d bytes left, diff:\n%s", g.Type, err, len(rest), diff)
		}
		if encoded := encodeClient(want); !bytes.Equal(encoded, g.Hex) {
			t.Errorf("%s encodes as %x, want %x", g.Type, encoded, g.Hex)
		}
	}
}

func TestGoldenServerRecords(t *testing.T) {
	for _, g := range readGolden(t).Server {
		want := map[string]wire.ServerRecord{
			"goodbye": {Type: wire.ServerGoodbye, Goodbye: &fault.Error{Code: g.Name, Message: g.Text}},
			"tick":    {Type: wire.ServerTick, Tick: uint16(g.Tick)},
			"pong":    {Type: wire.ServerPong, Pong: wire.Pong{ID: g.ID, Arrived: g.Arrived, Held: g.Held}},
			"ack":     {Type: wire.ServerAck, Received: g.Received},
			"resync":  {Type: wire.ServerResync},
			"message": {Type: wire.ServerMessage, Message: g.message()},
		}[g.Type]
		var got wire.ServerRecord
		rest, err := wire.DecodeServer(g.Hex, wire.Flat, &got)
		if diff := cmp.Diff(want, got); diff != "" || err != nil || len(rest) > 0 {
			t.Errorf("%s: error %v, %d bytes left, diff:\n%s", g.Type, err, len(rest), diff)
		}
		if encoded := encodeServer(nil, wire.Flat, &want); !bytes.Equal(encoded, g.Hex) {
			t.Errorf("%s encodes as %x, want %x", g.Type, encoded, g.Hex)
		}
	}
}

func TestGoldenSessions(t *testing.T) {
	for _, session := range readGolden(t).Sessions {
		var mirror wire.Mirror
		for _, want := range session.Frames {
			var got goldenFrame
			err := mirror.Read(want.Hex, func(record *wire.ServerRecord) {
				got.Hex = encodeServer(got.Hex, mirror.Space, record)
				if record.Type == wire.ServerEvent {
					event := goldenEvent{mirror.InSlot(record.Slot).ID, record.Property.Name, record.Property.Value}
					got.Events = append(got.Events, event)
				}
			})
			got.Tick, got.Entities = mirror.Tick, describe(&mirror)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-9)); diff != "" || err != nil {
				t.Errorf("%s, tick %d: error %v, diff:\n%s", session.Name, want.Tick, err, diff)
			}
		}
	}
}

func describe(mirror *wire.Mirror) (entities []goldenEntity) {
	for entity := range mirror.All() {
		at, degrees := mirror.Position(entity), entity.Rotation.Angles().Scale(180/math.Pi)
		properties := map[string]hexBytes{}
		for name, value := range entity.Properties {
			properties[name] = value
		}
		entities = append(entities, goldenEntity{
			entity.ID, entity.Kind, entity.Name,
			[3]float64{at.X, at.Y, at.Z}, [3]float64{degrees.X, degrees.Y, degrees.Z}, properties, entity.Teleports,
		})
	}
	slices.SortFunc(entities, func(a, b goldenEntity) int { return int(a.ID - b.ID) })
	return entities
}

func mirrorWithAda(t testing.TB, golden goldenFile) *wire.Mirror {
	t.Helper()
	mirror := &wire.Mirror{}
	for _, frame := range golden.Sessions[0].Frames[:2] {
		if err := mirror.Read(frame.Hex, nil); err != nil {
			t.Fatal(err)
		}
	}
	return mirror
}

func TestWhatALaterServerMayAddIsPassedOver(t *testing.T) {
	golden := readGolden(t)
	if len(golden.LaterServer) == 0 {
		t.Fatal("no golden frames of a later server")
	}
	for _, later := range golden.LaterServer {
		mirror := mirrorWithAda(t, golden)
		if err := mirror.Read(later.Hex, nil); err != nil || mirror.Tick != 101 {
			t.Errorf("%s: got %v at tick %d, want tick 101", later.Name, err, mirror.Tick)
		}
	}
}

func TestGoldenBadFramesAreRefused(t *testing.T) {
	golden := readGolden(t)
	for _, bad := range golden.BadClient {
		if _, err := wire.DecodeClient(bad.Hex, &wire.ClientRecord{}); !fault.BadFrame.Is(err) {
			t.Errorf("client frame %q: got %v, want bad_frame", bad.Name, err)
		}
	}
	for _, bad := range golden.BadServer {
		if err := mirrorWithAda(t, golden).Read(bad.Hex, nil); !fault.BadFrame.Is(err) {
			t.Errorf("server frame %q: got %v, want bad_frame", bad.Name, err)
		}
	}
}
