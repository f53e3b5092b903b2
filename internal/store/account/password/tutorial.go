package password

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"strings"
)

const (
	// TutorialPrefix starts every stored hash that came from the tutorial.
	TutorialPrefix = "$tutorial$"
	// MaxRounds is how far a chain is followed when its length is not known.
	MaxRounds = 262144
)

// Scheme narrows down how a tutorial server hashed. The zero value tries everything.
type Scheme struct {
	// Rounds is the exact length of the chain.
	Rounds int `json:"rounds,omitempty"`
	// SkipRaw says that clients sent the password's SHA-256, and SkipPrehashed that they sent the password.
	SkipRaw       bool `json:"skip_raw,omitempty"`
	SkipPrehashed bool `json:"skip_prehashed,omitempty"`
	// AllowHex accepts a password of 64 hex digits, at the price that a
	// password's SHA-256 may then work in its place.
	AllowHex bool `json:"allow_hex,omitempty"`
}

// Tutorial is the end of the chain x = hex(sha256(x + salt)).
type Tutorial struct {
	Scheme
	Digest string `json:"digest"`
	Salt   string `json:"salt"`
}

// IsDigest reports whether text looks like a SHA-256 in hex.
func IsDigest(text string) bool {
	_, err := hex.DecodeString(text)
	return len(text) == 2*sha256.Size && err == nil
}

// Encode returns the form that Hasher.Verify takes.
func (t Tutorial) Encode() string {
	t.Digest = strings.ToLower(t.Digest)
	encoded, _ := json.Marshal(t) // Strings, numbers and booleans always encode.
	return TutorialPrefix + string(encoded)
}

func parseTutorial(hash string) (Tutorial, error) {
	var t Tutorial
	if json.Unmarshal([]byte(strings.TrimPrefix(hash, TutorialPrefix)), &t) != nil {
		return t, errDamaged
	}
	return t, nil
}

// matches must not accept a link from the middle of the chain, which would
// reach the digest in fewer rounds. On the raw chain a link is 64 hex digits.
// The pre-hash turns a link followed by the salt into the next link.
func (t Tutorial) matches(password string) bool {
	link, salted := strings.CutSuffix(password, t.Salt)
	if !t.SkipPrehashed && (t.AllowHex || !salted || !IsDigest(link)) {
		sum := sha256.Sum256([]byte(password))
		prehash := hex.EncodeToString(sum[:])
		// Some servers stored just what the client sent.
		if t.Salt == "" && t.Rounds == 0 && t.isDigest([]byte(prehash)) || t.reachedFrom(prehash) {
			return true
		}
	}
	return !t.SkipRaw && (t.AllowHex || !IsDigest(password)) && t.reachedFrom(password)
}

func (t Tutorial) reachedFrom(start string) bool {
	input := []byte(start + t.Salt)
	next := append(make([]byte, 2*sha256.Size), t.Salt...)
	for round := 1; round <= cmp.Or(t.Rounds, MaxRounds); round++ {
		sum := sha256.Sum256(input)
		hex.Encode(next, sum[:])
		if round >= t.Rounds && t.isDigest(next[:2*sha256.Size]) {
			return true
		}
		input = next
	}
	return false
}

func (t Tutorial) isDigest(link []byte) bool {
	return subtle.ConstantTimeCompare(link, []byte(t.Digest)) == 1
}
