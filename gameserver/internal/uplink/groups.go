package uplink

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// OnGroups sets what to do when the player's groups may have changed since their admission.
// The function must not block. It is called from Run, with ever newer groups.
func (l *Lease) OnGroups(regroup func(service.Groups)) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.onGroups = regroup; l.groupsCursor < l.uplink.regrouped.Load() {
		l.uplink.regrouping.Raise()
	}
}

// followGroups asks for changes only when the orders say that there are some.
func (u *Uplink) followGroups() {
	var retry backoff
	for {
		select {
		case <-u.regrouping:
		case <-u.life.Done():
			return
		}
		if u.regroup() == nil {
			retry = backoff{}
			continue
		}
		retry.wait(u.life)
		u.regrouping.Raise()
	}
}

func (u *Uplink) regroup() error {
	u.mu.Lock()
	leases := slices.Collect(maps.Values(u.leases))
	u.mu.Unlock()
	request := service.GroupsRequest{After: math.MaxInt64}
	behind := slices.DeleteFunc(leases, func(l *Lease) bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.onGroups == nil || l.groupsCursor >= u.regrouped.Load() {
			return true
		}
		request.Accounts, request.After = append(request.Accounts, l.id.Account), min(request.After, l.groupsCursor)
		return false
	})
	if len(behind) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(u.life, u.config.WriteTimeout)
	defer cancel()
	reply, err := service.ReadGroups.Repeat(ctx, u.config.Client, request)
	if err != nil {
		return err
	}
	for _, l := range behind {
		l.mu.Lock()
		l.groupsCursor = reply.Cursor
		l.mu.Unlock()
		if groups, changed := reply.Changed[l.id.Account]; changed {
			l.onGroups(groups)
		}
	}
	return nil
}
