package password

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	demo     = "hunter2-demo"
	demoSalt = "5994471abb01112afcc18159f6cc74b4f511b99806da59b3caf5a9c173cacfc5"
	// The tutorial's hashes of demo after 8 rounds.
	prehashed8 = "b95cce529571c5f306164b19c4abb03b39009457ef56900561f5e6264f43ee69"
	raw8       = "4433fa23c2195de959a3e5fbac29631fa9d2726848b500443199e25b3eabf4bb"
)

func sha(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func TestArgon2id(t *testing.T) {
	hasher := NewHasher(Config{})
	hash, err := hasher.Hash(t.Context(), "caf\u00e9 au lait")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatal(hash, err)
	}
	for guess, want := range map[string]bool{"cafe\u0301 au lait": true, "cafe au lait": false, hash: false} {
		if got, err := hasher.Verify(t.Context(), guess, hash); got != want || err != nil {
			t.Errorf("%q: got %v, %v", guess, got, err)
		}
	}
	for _, damaged := range []string{"plain", hash[:20], strings.Replace(hash, "t=2", "t=0", 1), TutorialPrefix + "{"} {
		if _, err := hasher.Verify(t.Context(), "plain", damaged); !errors.Is(err, errDamaged) {
			t.Errorf("%q: got %v", damaged, err)
		}
	}
}

func TestTutorialHashes(t *testing.T) {
	salted := func(digest string, scheme Scheme) Tutorial { return Tutorial{scheme, digest, demoSalt} }
	unsalted := Tutorial{Digest: sha(sha(sha(demo)))}
	for name, c := range map[string]struct {
		hash  Tutorial
		guess string
		want  bool
	}{
		"pre-hashed, every round": {salted("baede7560cdf0c9351d2eee9024dce0558277d7694c3455e330ca2d244e693f0", Scheme{}), demo, true},
		"raw, every round":        {salted("51c0dcdc6916102848557f22e951f20e7d1304e2ed50c64c744555909c5ec779", Scheme{}), demo, true},
		"upper-case digest":       {salted(strings.ToUpper(prehashed8), Scheme{}), demo, true},
		"no salt":                 {unsalted, demo, true},
		"stored as sent":          {Tutorial{Scheme: Scheme{SkipRaw: true}, Digest: sha(demo)}, demo, true},
		"exact rounds":            {salted(raw8, Scheme{Rounds: 8}), demo, true},
		"too few rounds":          {salted(raw8, Scheme{Rounds: 7}), demo, false},
		"too many rounds":         {salted(raw8, Scheme{Rounds: 9}), demo, false},
		"raw ruled out":           {salted(raw8, Scheme{Rounds: 8, SkipRaw: true}), demo, false},
		"pre-hash ruled out":      {salted(prehashed8, Scheme{Rounds: 8, SkipPrehashed: true}), demo, false},

		"the password's SHA-256":      {salted(prehashed8, Scheme{}), sha(demo), false},
		"the same, with no salt":      {unsalted, sha(demo), false},
		"the same, with the salt":     {salted(prehashed8, Scheme{}), sha(demo) + demoSalt, false},
		"a link of the chain":         {salted(raw8, Scheme{}), sha(demo + demoSalt), false},
		"the stored hash":             {unsalted, unsalted.Digest, false},
		"hex, pre-hashed and salted":  {salted(sha(sha(raw8)+demoSalt), Scheme{}), raw8, true},
		"hex, raw":                    {salted(sha(raw8+demoSalt), Scheme{Rounds: 1}), raw8, false},
		"hex, raw and allowed":        {salted(sha(raw8+demoSalt), Scheme{Rounds: 1, AllowHex: true}), raw8, true},
		"the stored hash, if allowed": {salted(raw8, Scheme{Rounds: 8, AllowHex: true}), raw8, false},
	} {
		if got, err := NewHasher(Config{}).Verify(t.Context(), c.guess, c.hash.Encode()); got != c.want || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAFullQueueRefusesAndLeavesTheOtherAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hasher := NewHasher(Config{Workers: 1, WaitingTutorial: 2, MemoryKiB: 8})
		old := Tutorial{Scheme{Rounds: 8}, raw8, demoSalt}.Encode()
		release, results := make(chan struct{}), make(chan error, 3)
		go func() { results <- hasher.tutorial.do(t.Context(), func() { <-release }) }()
		synctest.Wait()
		impatient, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		for _, ctx := range []context.Context{t.Context(), impatient} {
			go func() { _, err := hasher.Verify(ctx, demo, old); results <- err }()
		}
		synctest.Wait()

		if _, err := hasher.Verify(t.Context(), demo, old); !fault.Busy.Is(err) || fault.From(err).RetryAfter < 1 {
			t.Errorf("a full queue gave %v", err)
		}
		if _, err := hasher.Hash(t.Context(), demo); err != nil {
			t.Errorf("the other queue gave %v", err)
		}
		giveUp()
		if err := <-results; !errors.Is(err, context.Canceled) || hasher.Pending() != 2 {
			t.Errorf("one who gave up got %v, and left %d pending", err, hasher.Pending())
		}
		close(release)
		if err := errors.Join(<-results, <-results); err != nil {
			t.Error(err)
		}
	})
}
