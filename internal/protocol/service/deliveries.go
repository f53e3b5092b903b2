package service

// The calls by which a game server learns of deliveries. Both are safe to repeat.
var (
	// ListDeliveries gives a character's next DeliveriesInPage, oldest first.
	ListDeliveries = Call[DeliveryRange, []Delivery]{"list_deliveries", GameServer}
	// NewDeliveries tells which of a server's players got one since it last asked.
	NewDeliveries = Call[DeliveryCursor, DeliveryNews]{"new_deliveries", GameServer}
)

// Dispatches become deliveries.
var Dispatches = Topic[Dispatch]{"dispatch"}

// The limits of deliveries.
const (
	// MaxDelivery is the most bytes in a delivery's value.
	MaxDelivery = 16 << 10
	// MaxDeliveries may wait for a character. Past that, those of other players go back.
	MaxDeliveries    = 200
	DeliveriesInPage = 32
)

// Dispatch is a delivery that was sent. It is for the character named Name or, if that is empty, for To.
type Dispatch struct {
	To   int64  `json:"to,omitempty"`
	Name string `json:"name,omitempty"`
	// Sender is a character, or zero for the rules and operators.
	Sender int64  `json:"sender,omitempty"`
	Value  []byte `json:"value"`
	SentAt int64  `json:"sent_at"`
}

// Delivery waits for a character. Ids grow in the order in which deliveries become visible.
type Delivery struct {
	ID         int64  `json:"id"`
	Sender     int64  `json:"sender,omitempty"`
	SenderName string `json:"sender_name,omitempty"`
	Value      []byte `json:"value"`
	SentAt     int64  `json:"sent_at"`
	// Returned is the code of why it came back to its sender, or empty.
	Returned string `json:"returned,omitempty"`
}

// DeliveryRange asks for a character's deliveries whose ids are over After.
type DeliveryRange struct {
	Character int64 `json:"character"`
	After     int64 `json:"after,omitempty"`
}

// DeliveryCursor has the Latest of the last DeliveryNews.
type DeliveryCursor struct {
	Process
	After int64 `json:"after,omitempty"`
}

// DeliveryNews lists the characters that have new deliveries.
type DeliveryNews struct {
	Latest     int64   `json:"latest"`
	Characters []int64 `json:"characters,omitempty"`
}
