package gameserver

import (
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Party returns the id of the player's party, or zero. Members of one party have the same id, in any room.
func (p *Player) Party() int64 { return p.groups.Party }

// IsPartyLeader reports whether the player leads their party.
func (p *Player) IsPartyLeader() bool { return p.groups.PartyLeader }

// Friends returns the accounts of the player's friends, online or not.
func (p *Player) Friends() []int64 { return slices.Clone(p.groups.Friends) }

// IsFriendOf reports whether the player is a friend of an account, which need not be online.
func (p *Player) IsFriendOf(account int64) bool {
	_, friend := slices.BinarySearch(p.groups.Friends, account)
	return friend
}

// Blocked returns the accounts that the player has blocked.
func (p *Player) Blocked() []int64 { return slices.Clone(p.groups.Blocked) }

// HasBlocked reports whether the player has blocked another. Do not let the other learn it.
func (p *Player) HasBlocked(other *Player) bool {
	_, blocked := slices.BinarySearch(p.groups.Blocked, other.Account())
	return blocked
}

// OnGroupsChanged runs when a player's party, guild, friends or blocks change while they are in the room.
func (r *Room) OnGroupsChanged(hook func(*Player)) { r.hooks.regroup = append(r.hooks.regroup, hook) }

func (h *host) Regroup(account int64, groups service.Groups) {
	h.room.inbox.Post(func() {
		for _, p := range h.room.players {
			if p.Account() == account && !reflect.DeepEqual(p.groups, groups) {
				p.groups = groups
				runEach(h.room.hooks.regroup, p)
			}
		}
	})
}
