package matchmaking

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/matcher"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/searches"
)

const (
	// longestPass bounds how stale the queues that a pass read can get.
	longestPass = time.Second
	// mostLosses in a row mean that another authserver is making the same matches, so this one stands back.
	mostLosses = 3
)

// plan is a match that the matcher chose.
type plan struct {
	searches.Pool
	rules service.MatchRules
	teams [][]searches.Search
	// open is the running match that they join, or nil.
	open *directory.OpenMatch
	// oldest is when its first search began.
	oldest int64
}

// Pass makes the matches that can be made now, those with the oldest searches first.
func (m *Matchmaker) Pass(ctx context.Context) error {
	plans, err := m.plan(ctx)
	if err != nil {
		return err
	}
	began, losses, stalled := time.Now(), 0, map[string]bool{}
	for _, p := range plans {
		if losses == mostLosses || time.Since(began) > longestPass {
			break
		}
		if stalled[p.Level] {
			continue
		}
		err := m.seat(ctx, p)
		refusal, refused := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			losses = 0
		case errors.Is(err, errTaken):
			losses++
		case refused:
			// Mostly no server has room just now. The searches keep their places.
			stalled[p.Level] = p.open == nil && !fault.VersionTooOld.Is(refusal)
			m.log.Debug("a match must wait", "level_name", p.Level, "error", err)
		default:
			return err
		}
	}
	return nil
}

func (m *Matchmaker) plan(ctx context.Context) (plans []plan, err error) {
	waiting, err := searches.Waiting(ctx, m.db)
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	pools, rules := map[searches.Pool][]searches.Search{}, map[string]service.MatchRules{}
	for _, search := range waiting {
		pools[search.Pool], rules[search.Level] = append(pools[search.Pool], search), service.MatchRules{}
	}
	if err := m.readRules(ctx, rules); err != nil {
		return nil, err
	}
	matches, err := m.places.OpenMatches(ctx)
	if err != nil {
		return nil, err
	}
	open := map[searches.Pool][]*directory.OpenMatch{}
	for _, match := range matches {
		pool := searches.Pool{Level: match.Level, GameVersion: m.places.PoolVersion(match.GameVersion), Properties: string(match.Settings)}
		open[pool] = append(open[pool], match)
	}
	for pool, queue := range pools {
		if rules, known := rules[pool.Level]; known {
			more, err := m.planPool(rules, queue, open[pool])
			if err != nil {
				return nil, err
			}
			plans = append(plans, more...)
		}
	}
	slices.SortFunc(plans, func(a, b plan) int { return cmp.Compare(a.oldest, b.oldest) })
	return plans, nil
}

// readRules fills in the rules of some levels, and removes the levels that have none just now.
func (m *Matchmaker) readRules(ctx context.Context, rules map[string]service.MatchRules) error {
	return m.db.Snapshot(ctx, func(tx *database.Tx) (err error) {
		for level := range rules {
			rules[level], err = m.places.MatchRules(ctx, tx, level)
			if _, refused := errors.AsType[*fault.Error](err); refused {
				delete(rules, level)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

func (m *Matchmaker) planPool(rules service.MatchRules, queue []searches.Search, open []*directory.OpenMatch) (plans []plan, err error) {
	now := m.now()
	tickets, openings := make([]matcher.Ticket, len(queue)), make([]matcher.Opening, len(open))
	for i, search := range queue {
		tickets[i] = matcher.Ticket{Players: search.Players, Rating: search.Rating, Waited: now.Sub(time.UnixMicro(search.BeganAt)).Seconds()}
	}
	// A running match keeps the rules that it was made with.
	made := make([]service.Match, len(open))
	for i, match := range open {
		if err := json.Unmarshal(match.Match, &made[i]); err != nil {
			return nil, err
		}
		openings[i] = openingOf(match, made[i].Rules, now)
		openings[i].Refuses = func(ticket int) bool { return match.Searches[queue[ticket].ID] }
	}
	for _, match := range matcher.Pass(rules, tickets, openings) {
		p := plan{Pool: queue[0].Pool, rules: rules, teams: make([][]searches.Search, len(match.Teams)), oldest: now.UnixMicro()}
		if match.Opening != matcher.NewMatch {
			p.open, p.rules = open[match.Opening], made[match.Opening].Rules
		}
		for team, members := range match.Teams {
			for _, ticket := range members {
				p.teams[team], p.oldest = append(p.teams[team], queue[ticket]), min(p.oldest, queue[ticket].BeganAt)
			}
		}
		plans = append(plans, p)
	}
	return plans, nil
}

func openingOf(match *directory.OpenMatch, rules service.MatchRules, now time.Time) matcher.Opening {
	opening := matcher.Opening{Free: slices.Repeat([]int{rules.TeamSize}, rules.Teams), Waited: now.Sub(match.Began).Seconds()}
	for _, player := range match.Seated {
		opening.Free[player.Team-1]--
		opening.Rating += player.Rating / float64(len(match.Seated))
	}
	return opening
}
