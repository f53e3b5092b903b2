package service

import (
	"encoding/json"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The calls by which a game server keeps its place in the directory and admits players.
var (
	Heartbeat = Call[HeartbeatRequest, HeartbeatReply]{"heartbeat", GameServer}
	// Retire takes a server that has written its last save out of the directory.
	Retire = Call[Process, Empty]{"retire", GameServer}
	// AwaitOrders answers once the orders differ from those seen, or after OrdersWait.
	AwaitOrders = Call[OrdersRequest, Orders]{"orders", GameServer}
	Redeem      = Call[RedeemRequest, RedeemReply]{"redeem", GameServer}
	Transfer    = Call[TransferRequest, []Ticket]{"transfer", GameServer}
)

// OrdersWait is the longest that AwaitOrders stays silent. It is short, so that
// it holds up no shutdown and a silent connection is soon noticed.
const OrdersWait = 2 * time.Second

// Process is one run of a game server.
type Process struct {
	// Server is its id in the directory, which a restart may keep.
	Server string `json:"server"`
	// Incarnation is new at each start. It is what holds leases.
	Incarnation string `json:"incarnation"`
}

// Status is what a game server says of itself.
type Status struct {
	Levels []Level      `json:"levels"`
	Rooms  []RoomStatus `json:"rooms"`
	// Draining keeps new rooms away, and all players but those who name a room.
	Draining bool `json:"draining,omitempty"`
	// Full keeps them away too, while the server is at its limit.
	Full bool `json:"full,omitempty"`
}

// Level is a level that a game server can run.
type Level struct {
	Name string `json:"name"`
	// Capacity is the most players in one room.
	Capacity int `json:"capacity"`
	// Full keeps new rooms of this level away, while the server has no Godot process to spare.
	Full bool `json:"full,omitempty"`
	// Dimensions is 2 or 3, or 0 from a server of 0.1.0.
	Dimensions int `json:"dimensions,omitempty"`
	// Match is nil unless the level has matchmaking.
	Match *MatchRules `json:"match,omitempty"`
}

// RoomStatus is the state of a running room.
type RoomStatus struct {
	ID      string `json:"id"`
	Players int    `json:"players"`
	Locked  bool   `json:"locked,omitempty"`
	// FindsReplacements asks matchmaking to fill the room's teams.
	FindsReplacements bool `json:"finds_replacements,omitempty"`
}

// HeartbeatRequest renews every lease of a process and reports its status.
type HeartbeatRequest struct {
	Process
	// Started, in µs, settles which of two processes with one id is the newer.
	Started int64 `json:"started"`
	// Sequence grows with each heartbeat, so that a late one is ignored.
	Sequence  int64  `json:"sequence"`
	Address   string `json:"address"`
	PublicURL string `json:"public_url,omitempty"`
	Status
}

// HeartbeatReply sets the pace of heartbeats.
type HeartbeatReply struct {
	Interval time.Duration `json:"interval"`
	// SteadySince changes after a gap in heartbeats, in which leases may have been lost.
	SteadySince int64 `json:"steady_since"`
}

// OrdersRequest waits for a process's orders to change.
type OrdersRequest struct {
	Process
	// Seen is the Digest of the orders that the process has.
	Seen string `json:"seen"`
}

// Orders is all that is wanted of a process just now. It is a state, not a
// queue, so a lost reply loses no order.
type Orders struct {
	Digest    string     `json:"digest"`
	Evictions []Eviction `json:"evictions,omitempty"`
	// Notices are the recent ones, oldest first.
	Notices []Notice `json:"notices,omitempty"`
	Watches []Watch  `json:"watches,omitempty"`
	// Regrouped is the cursor of the newest change to any player's Groups.
	Regrouped int64 `json:"regrouped,omitempty"`
	// ClosesIn is the time left until maintenance sends players away, or zero.
	ClosesIn time.Duration `json:"closes_in,omitempty"`
}

// Eviction asks the holder of a lease to end that player's play and let go.
type Eviction struct {
	Lease Lease       `json:"lease"`
	Why   fault.Error `json:"why"`
}

// Notice is a text for everyone who plays.
type Notice struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Maintenance marks the warning that maintenance has begun.
	Maintenance bool `json:"maintenance,omitempty"`
}

// RedeemRequest uses up a ticket and asks for its account's lease. It can be
// repeated with the same Claim.
type RedeemRequest struct {
	Process
	Ticket string `json:"ticket"`
	// Claim is random, and names the lease before the reply has come.
	Claim string `json:"claim"`
	// CanReseat says that the server can give a player's seat in a locked room to their new connection.
	CanReseat bool `json:"can_reseat,omitempty"`
	// Replaces is the claim of a HeldSeat that could not be handed over, so that its lease is asked for after all.
	Replaces string `json:"replaces,omitempty"`
}

// HeldSeat is the seat that a ticket's account still has in the ticket's room. Its lease stays as it is.
type HeldSeat struct {
	Account int64  `json:"account"`
	Room    string `json:"room"`
	Claim   string `json:"claim"`
}

// RedeemReply has an Admission or a Seat, or else says what to wait for before asking again.
type RedeemReply struct {
	Admission *Admission   `json:"admission,omitempty"`
	Seat      *HeldSeat    `json:"seat,omitempty"`
	Waiting   *fault.Error `json:"waiting,omitempty"`
}

// Admission is what a ticket stood for.
type Admission struct {
	// Player is zero for a dedicated host, which has no account and no lease.
	Player Player `json:"player"`
	Room   Room   `json:"room"`
	// Spawn names a spawn point. It is empty unless the ticket came from a transfer.
	Spawn string `json:"spawn,omitempty"`
	// Team counts from 1. It, Rating and PassesLock come from a seat that the matchmaker held.
	Team       int    `json:"team,omitempty"`
	Rating     Rating `json:"rating,omitzero"`
	PassesLock bool   `json:"passes_lock,omitempty"`
	// Host is set for peer 1 of a relay room.
	Host  bool  `json:"host,omitempty"`
	Save  Save  `json:"save"`
	Epoch int64 `json:"epoch"`
	// Groups are at least as new as GroupsCursor.
	Groups       Groups `json:"groups,omitzero"`
	GroupsCursor int64  `json:"groups_cursor,omitempty"`
}

// Player is what a game server knows of an account.
type Player struct {
	ID int64 `json:"id"`
	// Character is zero from an authserver of 0.1.0, which stands for the first: its id is the account's.
	Character int64 `json:"character,omitempty"`
	// Name is the character's.
	Name  string `json:"name"`
	Guest bool   `json:"guest,omitempty"`
	Staff bool   `json:"staff,omitempty"`
	// Extras is a JSON object of the extra keys of an imported account, or empty.
	Extras json.RawMessage `json:"extras,omitempty"`
}

// Room is all that a game server needs to start a room.
type Room struct {
	ID string `json:"id"`
	// Level is the level to run: RelayLevel in a dedicated host's room.
	Level string `json:"level"`
	// Name is what players join: the level, or the name that a dedicated host chose.
	Name        string `json:"name"`
	Dedicated   bool   `json:"dedicated,omitempty"`
	Code        string `json:"code,omitempty"`
	GameVersion string `json:"game_version,omitempty"`
	RoomOptions
	// Key is empty unless this is the one room of its level and key.
	Key string `json:"key,omitempty"`
	// Trusted says that the settings came from rules or the matchmaker, and not from a client.
	Trusted bool `json:"trusted,omitempty"`
	// Match is what the matchmaker tells a room that it made.
	Match json.RawMessage `json:"match,omitempty"`
}

// TransferRequest asks for tickets that take players, together, to another
// room. The reply has one for each lease, in order.
type TransferRequest struct {
	Leases []Lease `json:"leases"`
	Destination
}

// Destination is where a transfer leads.
type Destination struct {
	Level string `json:"level"`
	Spawn string `json:"spawn,omitempty"`
	// Key leads to the one room of Level that has it.
	Key string `json:"key,omitempty"`
	// Fresh makes a private room for these players.
	Fresh bool `json:"fresh,omitempty"`
	// KeepPrivate leads the players of a private room to one private room of Level, whenever each goes.
	KeepPrivate bool `json:"keep_private,omitempty"`
	// Settings is a JSON object for a fresh room.
	Settings json.RawMessage `json:"settings,omitempty"`
}
