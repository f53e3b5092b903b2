package gametest

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
)

// store stands where the authserver would: accounts, their saves and their leases.
type store struct {
	accounts map[string]int64
	saves    map[int64][]byte
	holders  map[int64]*Client
}

func newStore() *store {
	return &store{accounts: map[string]int64{}, saves: map[int64][]byte{}, holders: map[int64]*Client{}}
}

func (s *store) lease(t testing.TB, name string, holder *Client) (account int64, save []byte) {
	t.Helper()
	if s.accounts[name] == 0 {
		s.accounts[name] = int64(len(s.accounts) + 1)
	}
	account = s.accounts[name]
	if s.holders[account] != nil {
		t.Fatalf("%s is still in a room; call Leave before joining again", name)
	}
	s.holders[account] = holder
	return account, s.saves[account]
}

func (s *store) Commit(batch seat.Batch) {
	for account, save := range batch.Saves {
		s.saves[account] = save.Data
	}
	for _, account := range batch.Release {
		delete(s.holders, account)
	}
	if batch.Stored != nil {
		batch.Stored(nil)
	}
}
