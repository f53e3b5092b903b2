package service

import "time"

// ReportWatch answers a Watch. A game server repeats it for as long as the watch is among its orders.
var ReportWatch = Call[WatchReport, Empty]{"show", GameServer}

// WatchInterval is the pause between two answers to a Watch.
const WatchInterval = 250 * time.Millisecond

// Watch is an order to show a room to the admin console.
type Watch struct {
	// Room is empty for the server as a whole, which has only tick times.
	Room string `json:"room"`
	// OutlineID names the outline that the authserver has, if any.
	OutlineID string `json:"outline_id"`
}

// WatchReport is one answer to a Watch.
type WatchReport struct {
	Server  string  `json:"server"`
	Room    string  `json:"room"`
	LiveMap LiveMap `json:"live_map"`
	// Outline is sent only while the watch names another.
	Outline   *Outline `json:"outline,omitempty"`
	OutlineID string   `json:"outline_id,omitempty"`
}

// LiveMap is what changes in a room.
type LiveMap struct {
	// Ticks holds the recent seconds that had a tick, oldest first.
	Ticks   []TickSecond `json:"ticks,omitempty"`
	Markers []Marker     `json:"markers,omitempty"`
	// Omitted counts the entities that were too many to show. None is a player.
	Omitted int `json:"omitted,omitempty"`
}

// TickSecond sums up the ticks of one second. Mean and Worst are in µs.
type TickSecond struct {
	Ago   int64 `json:"ago"`
	Mean  int64 `json:"mean"`
	Worst int64 `json:"worst"`
}

// Marker is an entity on a map. A 3D room is seen from above.
type Marker struct {
	ID int64 `json:"id"`
	// Account is zero unless it is a player.
	Account int64   `json:"account,omitempty"`
	Kind    string  `json:"kind"`
	Name    string  `json:"name,omitempty"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	// Latency is one way, in µs.
	Latency int64 `json:"latency"`
}

// Outline is what stays put in a room.
type Outline struct {
	Dimensions int        `json:"dimensions"`
	Walls      []MapShape `json:"walls,omitempty"`
	// Gates are the named walls, which may be open.
	Gates []MapShape `json:"gates,omitempty"`
	// Omitted counts the shapes that were too many to show.
	Omitted int `json:"omitted,omitempty"`
}

// MapShape is all within Radius of a point, a segment or a polygon.
type MapShape struct {
	Points [][2]float64 `json:"points"`
	Radius float64      `json:"radius,omitempty"`
}
