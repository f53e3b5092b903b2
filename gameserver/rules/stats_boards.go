package rules

import "github.com/tickhall/tickhall/gameserver"

// boardFeed submits the stats that leaderboards name. It compares them once a tick and
// before each save, so that a change which a script's error undid never reaches a board.
type boardFeed struct {
	stats *Stats
	// seen holds each player's stats as they were last submitted, by board.
	seen map[*gameserver.Player]map[string]int64
}

func feedBoards(s *Stats) {
	feed := boardFeed{stats: s, seen: map[*gameserver.Player]map[string]int64{}}
	s.room.OnJoin(feed.submit)
	s.room.OnSave(feed.submit)
	s.room.OnRemove(func(e *gameserver.Entity) { delete(feed.seen, e.Player()) })
	s.room.OnTick(func() {
		if len(feed.seen) > 0 {
			for _, p := range s.room.Players() {
				feed.submit(p)
			}
		}
	})
}

func (f boardFeed) submit(p *gameserver.Player) {
	for _, board := range gameserver.DeclaredBoards(f.stats.room) {
		if board.Stat == "" {
			continue
		}
		if f.seen[p] == nil {
			f.seen[p] = map[string]int64{}
		}
		now := f.stats.Stat(p, board.Stat)
		before, known := f.seen[p][board.Name]
		f.seen[p][board.Name] = now
		switch {
		case board.Keep != gameserver.KeepSum && now != before:
			p.SubmitScore(board.Name, now)
		case board.Keep == gameserver.KeepSum && known && now > before:
			p.SubmitScore(board.Name, now-before)
		}
	}
}
