package service

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The calls by which a game server reaches records. All are safe to repeat.
var (
	// TakeRecords grants the leases of all its keys, or of none.
	TakeRecords = Call[RecordClaim, RecordGrant]{"take_records", GameServer}
	// ReleaseRecords ends the claims that a server no longer knows.
	ReleaseRecords = Call[LiveClaims, Empty]{"release_records", GameServer}
	ReadRecord     = Call[string, Record]{"read_record", GameServer}
	ListRecords    = Call[RecordRange, RecordPage]{"list_records", GameServer}
	ReadCounter    = Call[string, int64]{"read_counter", GameServer}
)

// The calls by which a client reads the records that are public.
var (
	ReadPublicRecord  = Call[AccountCall[RecordArgs], Record]{"read_public_record", Gateway}
	ListPublicRecords = Call[AccountCall[RecordRange], RecordPage]{"list_public_records", Gateway}
)

// RecordArgs are the arguments of record.
type RecordArgs struct {
	Key string `json:"key"`
}

// Additions change counters.
var Additions = Topic[Addition]{"addition"}

// The limits of records.
const (
	// MaxRecordKey and MaxRecord are in bytes.
	MaxRecordKey = 256
	MaxRecord    = 256 << 10
	// MaxRecordsInUpdate is how many records one update may take.
	MaxRecordsInUpdate = 16
	// A page ends at MaxRecordsInPage, or with the record that takes it past MaxRecordPage bytes.
	MaxRecordsInPage = 100
	MaxRecordPage    = 512 << 10
)

// ReservedRecords starts the keys of Tickhall's own records, which rules cannot change.
const ReservedRecords = "@"

// Record is a Dictionary that all rooms share.
type Record struct {
	Key string `json:"key"`
	// Value is empty, and Version zero, for a record that does not exist.
	Value   []byte `json:"value,omitempty"`
	Version int64  `json:"version,omitempty"`
	// Public lets clients read it.
	Public bool `json:"public,omitempty"`
}

// RecordClaim asks for the leases of some records. It is repeated until it is granted.
type RecordClaim struct {
	Process
	// Claim grows with each new claim of the process.
	Claim int64    `json:"claim"`
	Keys  []string `json:"keys"`
	// Waiting says that the last answer was to wait.
	Waiting bool `json:"waiting,omitempty"`
}

// RecordGrant has the records in the order of the claim's keys, or else says how many claims are ahead.
type RecordGrant struct {
	Epoch   int64    `json:"epoch,omitempty"`
	Records []Record `json:"records,omitempty"`
	Ahead   int      `json:"ahead,omitempty"`
}

// LiveClaims lists which of a process's claims, up to Latest, it still has. One that has ended never lives again.
type LiveClaims struct {
	Process
	Latest int64   `json:"latest"`
	Live   []int64 `json:"live,omitempty"`
}

// RecordEntry is one record's part in a batch. With no Record and no Release it only checks the lease.
type RecordEntry struct {
	Key      string `json:"key"`
	Epoch    int64  `json:"epoch"`
	Sequence int64  `json:"sequence"`
	// Record, if set, is stored. One with no Value is deleted.
	Record  *Record `json:"record,omitempty"`
	Release bool    `json:"release,omitempty"`
}

// RecordRange asks for the records whose keys start with Prefix and come after After, by their bytes.
type RecordRange struct {
	Prefix string `json:"prefix"`
	After  string `json:"after,omitempty"`
	// Limit is MaxRecordsInPage if it is zero.
	Limit int `json:"limit,omitempty"`
}

// RecordPage is a part of a range. Next is the After of the following page, or empty after the last.
type RecordPage struct {
	Records []Record `json:"records"`
	Next    string   `json:"next,omitempty"`
}

// Addition adds to a counter.
type Addition struct {
	Key    string `json:"key"`
	Amount int64  `json:"amount"`
}

// CheckRecordKey refuses what cannot be the key of a game's record or counter.
func CheckRecordKey(key string) error {
	switch {
	case key == "":
		return fault.BadKey.New(`the key is empty; give one such as "guilds/7"`)
	case strings.HasPrefix(key, ReservedRecords):
		return fault.BadKey.New("the key %.80q starts with %s, which is kept for Tickhall's own records", key, ReservedRecords)
	case len(key) > MaxRecordKey:
		return fault.BadKey.New("the key %.40q... has %d bytes, and the limit is %d", key, len(key), MaxRecordKey)
	}
	return CheckKeyText(key)
}

// CheckKeyText refuses text that no key can hold.
func CheckKeyText(text string) error {
	// The last character of Unicode ends the range of a prefix.
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(c rune) bool { return unicode.IsControl(c) || c == unicode.MaxRune }) {
		return fault.BadKey.New("the key %.80q has a control character, or is not UTF-8", text)
	}
	return nil
}

// Check refuses a range that cannot be listed.
func (r RecordRange) Check() error {
	if r.Limit < 0 || r.Limit > MaxRecordsInPage {
		return fault.BadRequest.New("a page has 1 to %d records, not %d", MaxRecordsInPage, r.Limit)
	}
	if err := CheckKeyText(r.Prefix); err != nil {
		return err
	}
	return CheckKeyText(r.After)
}

// Add puts the next record of a range on the page, or reports that the page is full.
func (p *RecordPage) Add(record Record, limit int) bool {
	size := 0
	for _, listed := range p.Records {
		size += len(listed.Value)
	}
	if count := len(p.Records); count > 0 && (count == limit || count == MaxRecordsInPage || size > MaxRecordPage) {
		p.Next = p.Records[count-1].Key
		return false
	}
	p.Records = append(p.Records, record)
	return true
}

// To returns a counter's value after the addition. It stops at the ends of an int64.
func (a Addition) To(value int64) int64 {
	const most = 1<<63 - 1
	switch sum := value + a.Amount; {
	case a.Amount > 0 && sum < value:
		return most
	case a.Amount < 0 && sum > value:
		return -most - 1
	default:
		return sum
	}
}
