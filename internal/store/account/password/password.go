// Package password hashes passwords with argon2id, and checks them against
// those hashes and the tutorial's, without letting either flood the machine.
package password

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// MaxLength is the most characters that a login accepts.
	MaxLength = 1024
	minLength = 8

	// The least cost that OWASP recommends for argon2id.
	defaultMemoryKiB = 19 * 1024
	passes           = 2

	// maxDefaultWorkers bounds the memory of hashing on a machine with many cores.
	maxDefaultWorkers = 4
	waitingPerWorker  = 64

	saltBytes  = 16
	keyBytes   = 32
	costFormat = "m=%d,t=%d,p=%d"
)

var errDamaged = errors.New(`a stored password hash is damaged; replace it with "tickhall accounts set-password"`)

// Check returns the rule that a new password breaks, if any.
func Check(password string) error {
	if length := utf8.RuneCountInString(password); length < minLength || length > MaxLength {
		return fault.BadPassword.New("a password has %d to %d characters, and this one has %d", minLength, MaxLength, length)
	}
	return nil
}

// Config sizes a Hasher. Zero picks the default.
type Config struct {
	// Workers is how many argon2id hashes run at once, and Waiting how many may queue.
	Workers, Waiting int
	// WaitingTutorial is how many checks of tutorial hashes may queue. One runs at a time.
	WaitingTutorial int
	// MemoryKiB is the cost of a new hash.
	MemoryKiB uint32
}

// Hasher hashes and verifies. When its queue is full it fails with fault.Busy.
type Hasher struct {
	memoryKiB       uint32
	argon, tutorial *queue
}

// NewHasher returns a Hasher, which is safe for concurrent use.
func NewHasher(config Config) *Hasher {
	// One core is left to the rooms.
	workers := cmp.Or(config.Workers, min(max(runtime.GOMAXPROCS(0)-1, 1), maxDefaultWorkers))
	return &Hasher{
		memoryKiB: cmp.Or(config.MemoryKiB, defaultMemoryKiB),
		argon:     newQueue(workers, cmp.Or(config.Waiting, workers*waitingPerWorker)),
		tutorial:  newQueue(1, cmp.Or(config.WaitingTutorial, defaults.OldHashQueue)),
	}
}

// Workers is how many calls to Hash make progress at once.
func (h *Hasher) Workers() int { return cap(h.argon.running) }

// Hash returns a salted hash in the PHC string format.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // It never fails.
	var key []byte
	if err := h.argon.do(ctx, func() { key = derive(password, salt, h.memoryKiB, passes, 1) }); err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, h.memoryKiB, passes, 1, encode(salt), encode(key)), nil
}

// Verify reports whether password made hash. An empty hash matches nothing but
// takes the usual time, so that it can stand in for an unknown account's.
func (h *Hasher) Verify(ctx context.Context, password, hash string) (matches bool, err error) {
	switch {
	case hash == "":
		_, err = h.Hash(ctx, password)
		return false, err
	case strings.HasPrefix(hash, TutorialPrefix):
		old, err := parseTutorial(hash)
		if err != nil {
			return false, err
		}
		err = h.tutorial.do(ctx, func() { matches = old.matches(password) })
		return matches, err
	}
	fields := strings.Split(hash, "$")
	if len(fields) != 6 || fields[1] != "argon2id" {
		return false, errDamaged
	}
	var memoryKiB, rounds uint32
	var lanes uint8
	_, costErr := fmt.Sscanf(fields[3], costFormat, &memoryKiB, &rounds, &lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(fields[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(fields[5])
	if errors.Join(costErr, saltErr, keyErr) != nil || rounds == 0 || lanes == 0 {
		return false, errDamaged
	}
	err = h.argon.do(ctx, func() {
		matches = subtle.ConstantTimeCompare(derive(password, salt, memoryKiB, rounds, lanes), want) == 1
	})
	return matches, err
}

// derive normalises the password, because keyboards spell an accented letter in two ways.
func derive(password string, salt []byte, memoryKiB, rounds uint32, lanes uint8) []byte {
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, rounds, memoryKiB, lanes, keyBytes)
}
