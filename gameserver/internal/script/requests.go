package script

import (
	"fmt"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// requests passes clients' messages to _request_ methods. Only the names that Godot listed get there.
type requests struct {
	*Session
	asked int64
	owed  map[int64]func(gameserver.Raw, error)
}

func addRequests(s *Session) {
	r := &requests{Session: s, owed: map[int64]func(gameserver.Raw, error){}}
	s.Serve("handle", r.handle)
	s.Serve("reply", r.reply)
}

func (r *requests) handle(name string) {
	gameserver.HandleLater(r.Room, name, func(p *gameserver.Player, value gameserver.Raw, reply func(gameserver.Raw, error)) {
		if err := variant.CheckFinite(value); err != nil {
			reply(nil, gameserver.Fail(fault.BadRequest.Code, fmt.Sprintf("%s: %v", name, err)))
			return
		}
		if !r.caughtUpAt.Equal(r.Room.Now()) {
			r.catchUp()
		}
		r.asked++
		r.owed[r.asked] = reply
		r.Call("request", r.asked, name, p, []byte(value))
	})
}

// reply takes only a request's first answer. A handler that was undone goes on, and may give another.
func (r *requests) reply(number int64, outcome failure, value gameserver.Raw) {
	if reply := r.owed[number]; reply != nil {
		delete(r.owed, number)
		reply(value, outcome.err())
	}
}
