package play_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

func TestNoticesReachEveryRoom(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	players := []*client.Player{c.join(c.guest(), lobby), c.join(c.guest(), service.JoinRequest{Level: "lobby", Create: true})}
	for _, want := range []wire.Notice{{Code: "announcement", Message: "[b]double gold[/b]"}, {Code: "maintenance", Message: "back at noon"}} {
		stack.Exec(t, c.data, `INSERT INTO notices (id, text, maintenance, posted_at) VALUES ($1, $2, $3, $4)`,
			want.Code, want.Message, want.Code == "maintenance", time.Now().UnixMicro())
		for _, player := range players {
			var got wire.Notice
			if c.must(player.ReceiveNote(c.ctx, wire.NoticeNote, &got)); got != want {
				t.Errorf("got the notice %+v, want %+v", got, want)
			}
		}
	}
}
