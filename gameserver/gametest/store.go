package gametest

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
)

// store stands where the authserver would: accounts, their saves and their leases.
type store struct {
	accounts map[string]int64
	saves    map[int64][]byte
	leased   map[int64]bool
}

func newStore() *store {
	return &store{accounts: map[string]int64{}, saves: map[int64][]byte{}, leased: map[int64]bool{}}
}

func (s *store) lease(t testing.TB, name string) (account int64, save []byte) {
	t.Helper()
	if s.accounts[name] == 0 {
		s.accounts[name] = int64(len(s.accounts) + 1)
	}
	account = s.accounts[name]
	if s.leased[account] {
		t.Fatalf("%s is still in a room; call Leave before joining again", name)
	}
	s.leased[account] = true
	return account, s.saves[account]
}

func (s *store) Commit(batch seat.Batch) {
	for account, save := range batch.Saves {
		s.saves[account] = save.Data
	}
	for _, account := range batch.Release {
		delete(s.leased, account)
	}
	if batch.Stored != nil {
		batch.Stored(nil)
	}
}
