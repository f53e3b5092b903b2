package wire

// MatchNote tells a client the Match that it is in. The client sends ReadyNote when its player is ready.
const (
	MatchNote = "@match"
	ReadyNote = "@ready"
)

// Match is the value of a MatchNote.
type Match struct {
	Teams      [][]TeamMember `json:"teams"`
	HasStarted bool           `json:"has_started"`
	AsksReady  bool           `json:"asks_ready"`
	// Deadline is the server's time, in seconds, at which the present wait ends. It is zero for no limit.
	Deadline float64 `json:"deadline"`
}

// TeamMember is a player who is in a match, or on the way there.
type TeamMember struct {
	Name    string `json:"name"`
	Account int64  `json:"account"`
	Present bool   `json:"present"`
	Ready   bool   `json:"ready"`
}
