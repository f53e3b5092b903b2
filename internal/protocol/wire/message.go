package wire

// MessageKind says what a message is for.
type MessageKind byte

// The kinds of message.
const (
	Note MessageKind = iota
	Request
	Reply
	Failure
	Packets
)

// Message is the content of a MESSAGE record, in either direction.
type Message struct {
	// Number counts the sender's messages from 1.
	Number    int64
	Kind      MessageKind
	RequestID int64
	// Name is the error's code in a Failure.
	Name string
	// Body is a Variant, a failure's message, or relayed packets.
	Body []byte
}

// AppendMessage writes a MESSAGE, which has one layout in both directions.
func AppendMessage(frame []byte, message Message) []byte {
	frame = appendUint(append(frame, byte(ServerMessage)), message.Number)
	frame = appendUint(append(frame, byte(message.Kind)), message.RequestID)
	return appendBytes(appendBytes(frame, message.Name), message.Body)
}

// AppendMove writes a MOVE, which has one layout in both directions.
func AppendMove(frame, payload []byte) []byte {
	return appendBytes(append(frame, byte(ServerMove)), payload)
}

func (r *reader) message(fromClient bool) Message {
	message := Message{Number: r.uint(), Kind: MessageKind(r.u8()), RequestID: r.uint()}
	message.Name = string(r.name())
	message.Body = r.bytes()
	answers := message.Kind == Reply || message.Kind == Failure
	switch {
	case message.Number == 0:
		r.fail("has the message number 0")
	case message.Kind > Packets, fromClient && answers, !fromClient && message.Kind == Request:
		r.fail("is a kind of message that this side cannot send")
	case message.Kind == Request && message.RequestID == 0:
		r.fail("is a request with the id 0")
	}
	return message
}
