package gametest

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// storeFeatures each answer their calls on the store's mux, and fold their topics.
var storeFeatures = []func(*store){
	addBoards,
	addRecords,
	addDeliveries,
	addReports,
	addRatings,
}

const serviceKey = "gametest"

// store stands where the authserver would: accounts, their saves and their leases.
type store struct {
	// characters holds the id of each character, which for a first one is its account's. owners has the accounts of the others.
	characters map[string]int64
	owners     map[int64]int64
	// saves are by character, and holders by account.
	saves      map[int64][]byte
	holders    map[int64]*Client
	records    recordStore
	deliveries deliveryStore
	ratings    map[ratingKey]service.Rating
	// groups are by name.
	groups  map[string]service.Groups
	parties int64
	// guilds counts those that were ever made.
	guilds  int64
	reports []gameserver.ReportedLine

	// mutex is held for each call and each batch, since a room asks from other goroutines.
	mutex   sync.Mutex
	mux     *service.Mux
	folders map[string]func(data []byte)

	boards boardStore
}

func newStore() *store {
	s := &store{
		characters: map[string]int64{}, owners: map[int64]int64{}, saves: map[int64][]byte{}, holders: map[int64]*Client{},
		groups: map[string]service.Groups{},
		mux:    service.NewMux(service.Keys{GameServer: serviceKey}, slog.Default()), folders: map[string]func([]byte){},
	}
	for _, add := range storeFeatures {
		add(s)
	}
	return s
}

// fold has take get each change of a topic, as soon as its batch is stored.
func fold[T any](s *store, topic service.Topic[T], take func(T)) {
	s.folders[topic.Name] = func(data []byte) {
		var change T
		if err := json.Unmarshal(data, &change); err != nil {
			panic(err)
		}
		take(change)
	}
}

func (s *store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.mux.ServeHTTP(w, r)
}

// ledger is one room's way into the store.
type ledger struct{ *store }

func (s *store) lease(t testing.TB, name string, holder *Client) (account int64, save []byte) {
	t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	holder.character = s.characterNamed(name)
	account = s.accountOf(holder.character)
	if s.holders[account] != nil {
		t.Fatalf("the account of %s is still in a room; call Leave before joining again", name)
	}
	s.holders[account] = holder
	return account, s.saves[holder.character]
}

func (s *store) Commit(batch seat.Batch) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for account, save := range batch.Saves {
		s.saves[s.holders[account].character] = save.Data
	}
	for _, account := range batch.Release {
		delete(s.holders, account)
	}
	s.records.commit(batch)
	s.deliveries.commit(batch)
	for _, entry := range batch.Outbox {
		s.folders[entry.Topic](entry.Data)
	}
	if batch.Stored != nil {
		batch.Stored(nil)
	}
}
