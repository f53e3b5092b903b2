package gametest

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// SetParty makes a new party of some players, whom the first leads, and runs a tick. They need not have joined yet.
func (r *Room) SetParty(names ...string) {
	r.t.Helper()
	r.store.parties++
	for i, name := range names {
		r.regroup(name, func(groups *service.Groups) { groups.Party, groups.PartyLeader = r.store.parties, i == 0 })
	}
	r.Tick(1)
}

// LeaveParty takes a player out of their party, and runs a tick.
func (r *Room) LeaveParty(name string) {
	r.t.Helper()
	r.regroup(name, func(groups *service.Groups) { groups.Party, groups.PartyLeader = 0, false })
	r.Tick(1)
}

// SetBlocked says whom a player has blocked, and runs a tick.
func (r *Room) SetBlocked(name string, blocked ...string) {
	r.t.Helper()
	var accounts []int64
	for _, other := range blocked {
		accounts = append(accounts, r.store.accountNamed(other))
	}
	slices.Sort(accounts)
	r.regroup(name, func(groups *service.Groups) { groups.Blocked = accounts })
	r.Tick(1)
}

// SetFriends makes two players friends, or ends their friendship, and runs a tick. They need not have joined yet.
func (r *Room) SetFriends(name, other string, areFriends bool) {
	r.t.Helper()
	for _, pair := range [][2]string{{name, other}, {other, name}} {
		friend := r.store.accountNamed(pair[1])
		r.regroup(pair[0], func(groups *service.Groups) {
			friends := slices.DeleteFunc(slices.Clone(groups.Friends), func(account int64) bool { return account == friend })
			if areFriends {
				friends = append(friends, friend)
			}
			groups.Friends = slices.Sorted(slices.Values(friends))
		})
	}
	r.Tick(1)
}

func (r *Room) regroup(name string, change func(*service.Groups)) {
	groups := r.store.groups[name]
	change(&groups)
	r.store.groups[name] = groups
	r.host.Regroup(r.store.accountNamed(name), groups)
}

func (s *store) accountNamed(name string) int64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.accountOf(s.characterNamed(name))
}
