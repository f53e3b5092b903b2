package wire

import "github.com/tickhall/tickhall/internal/protocol/fault"

// ClientType is the first byte of a record from a client.
type ClientType byte

// The records that a client sends.
const (
	ClientTicket ClientType = iota + 1
	ClientResume
	ClientPing
	ClientAck
	ClientReady
	ClientMove
	ClientMessage
	ClientLeave
)

// ClientRecord is a record from a client. Only the fields of its Type are
// set, and its slices point into the frame.
type ClientRecord struct {
	Type        ClientType
	Secret      []byte // Ticket, Resume
	StepVersion int64  // Ticket
	Received    int64  // Resume, Ack
	PingID      uint16 // Ping
	LatencyMS   uint16 // Ping
	Tick        uint16 // Ack
	Payload     []byte // Move
	Message     Message
}

// AppendTicket writes a TICKET.
func AppendTicket(frame []byte, ticket string, stepVersion int64) []byte {
	return appendUint(appendBytes(append(frame, byte(ClientTicket)), ticket), stepVersion)
}

// AppendResume writes a RESUME.
func AppendResume(frame []byte, token string, received int64) []byte {
	return appendUint(appendBytes(append(frame, byte(ClientResume)), token), received)
}

// AppendPing writes a PING.
func AppendPing(frame []byte, id, latencyMS uint16) []byte {
	return appendU16(appendU16(append(frame, byte(ClientPing)), id), latencyMS)
}

// AppendClientAck writes a client's ACK.
func AppendClientAck(frame []byte, tick, received int64) []byte {
	return appendUint(appendU16(append(frame, byte(ClientAck)), uint16(tick)), received)
}

// AppendReady writes a READY.
func AppendReady(frame []byte) []byte { return append(frame, byte(ClientReady)) }

// AppendLeave writes a LEAVE.
func AppendLeave(frame []byte) []byte { return append(frame, byte(ClientLeave)) }

// DecodeClient reads the first record of frame and returns what follows it.
// Its error is a fault.BadFrame.
func DecodeClient(frame []byte, record *ClientRecord) (rest []byte, err error) {
	if len(frame) == 0 {
		return nil, fault.BadFrame.New("the frame is empty")
	}
	*record = ClientRecord{Type: ClientType(frame[0])}
	r := reader{rest: frame[1:]}
	switch record.Type {
	case ClientTicket:
		record.Secret, record.StepVersion = r.text(), r.uint()
	case ClientResume:
		record.Secret, record.Received = r.text(), r.uint()
	case ClientPing:
		record.PingID, record.LatencyMS = r.u16(), r.u16()
	case ClientAck:
		record.Tick, record.Received = r.u16(), r.uint()
	case ClientMove:
		record.Payload = r.bytes()
	case ClientMessage:
		record.Message = r.message(true)
	case ClientReady, ClientLeave:
	default:
		r.fail("is not known")
	}
	return r.finish(frame[0])
}
