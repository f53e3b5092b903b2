package service

import (
	"encoding/json"
	"time"
)

// The calls by which a gateway gets pushes to the games that listen on it.
var (
	// Listen adds a listener, and returns the pushes that it missed.
	Listen = Call[AccountCall[ListenRequest], ListenReply]{"listen", Gateway}
	// KeepListeners says which listeners a gateway still has.
	KeepListeners = Call[ListenerReport, EndedListeners]{"keep_listeners", Gateway}
	// AwaitPushes answers once there are pushes after a cursor, or after PushesWait.
	AwaitPushes = Call[PushesRequest, PushPage]{"pushes", Gateway}
)

const (
	// PushesWait is the longest that AwaitPushes stays silent.
	PushesWait = 2 * time.Second
	// ListenersInterval is the longest that a gateway with listeners waits between its reports.
	ListenersInterval = 2 * time.Second
)

// The kinds of push that a gateway makes itself.
const (
	// PushStart comes first, with a ListenStart.
	PushStart = "start"
	// PushIdle shows that the socket lives, and moves the cursor on.
	PushIdle = "idle"
	// PushStop is the last. The game must listen again.
	PushStop = "stop"
)

// Push is one message to a game.
type Push struct {
	Cursor int64           `json:"cursor"`
	Kind   string          `json:"kind"`
	Body   json.RawMessage `json:"body,omitempty"`
}

// ListenArgs are the arguments of listen.
type ListenArgs struct {
	// Cursor is that of the last push that the game got, if it has listened before.
	Cursor *int64 `json:"cursor,omitempty"`
}

// ListenRequest names a listener by its gateway's run, and a number that the gateway counts up.
type ListenRequest struct {
	ListenArgs
	Gateway string `json:"gateway"`
	Number  int64  `json:"number"`
}

// ListenStart is the body of PushStart.
type ListenStart struct {
	Account int64 `json:"account"`
	// Resumed says that every push after the game's cursor follows. If not, the game loads its state anew.
	Resumed bool `json:"resumed"`
}

// ListenReply has an account's pushes up to Cursor.
type ListenReply struct {
	ListenStart
	Missed []Push `json:"missed,omitempty"`
	Cursor int64  `json:"cursor"`
}

// ListenerReport is a state, so a lost one does no harm.
type ListenerReport struct {
	Gateway string  `json:"gateway"`
	Numbers []int64 `json:"numbers"`
	// Newest is the highest number given out. The report says nothing of later listeners.
	Newest int64 `json:"newest"`
}

// EndedListeners are those of a report that the authserver does not have, as after a logout.
type EndedListeners struct {
	Numbers []int64 `json:"numbers,omitempty"`
}

// PushesRequest asks for everyone's pushes.
type PushesRequest struct {
	// After may be nil, to ask only for the newest cursor.
	After *int64 `json:"after,omitempty"`
}

// PushPage has all pushes after the cursor that was asked for, up to Cursor.
type PushPage struct {
	Pushes []AddressedPush `json:"pushes,omitempty"`
	Cursor int64           `json:"cursor"`
	// Lost says that some are no longer kept.
	Lost bool `json:"lost,omitempty"`
}

// AddressedPush is a push and the accounts that it is for.
type AddressedPush struct {
	Push
	To []int64 `json:"to"`
}
