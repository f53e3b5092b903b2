package guilds_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

func TestRacesLeaveEveryGuildWithAnOwnerAndWithinItsCap(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		random := rand.New(rand.NewPCG(1, 2))
		for round := range 12 {
			var all []player
			for i := range 6 {
				all = append(all, w.player(fmt.Sprintf("p%d_%d", round, i)))
			}
			name := fmt.Sprint("Owls ", round)
			first, second := all[0], all[1]
			w.guild(name, first, second, all[2])
			w.must(first.setRole, second.Name+" owner")
			var racers []func() error
			for _, p := range all[3:] {
				w.must(all[random.IntN(2)].invite, p.Name)
				racers = append(racers, func() error { return p.join(name) })
			}
			racers = append(racers, func() error { return all[3].create(name + " too") })
			for i, p := range all[:2] {
				other := all[1-i]
				racers = append(racers, []func() error{
					p.DeleteAccount, p.DeleteCharacter,
					func() error { return p.leave("") },
					func() error { return p.setRole(p.Name + " member") },
					func() error { return p.setRole(other.Name + " member") },
					func() error { return p.kick(other.Name) },
				}[random.IntN(6)])
			}
			var running sync.WaitGroup
			for _, race := range racers {
				running.Go(func() {
					if err := race(); err != nil && !errors.As(err, new(*fault.Error)) {
						t.Error(err)
					}
				})
			}
			running.Wait()
			if w.Count(`guilds g WHERE NOT EXISTS (SELECT 1 FROM guild_members WHERE guild_id = g.id AND role = 'owner')`) > 0 {
				t.Fatalf("round %d left a guild with no owner", round)
			}
			if w.Count(fmt.Sprintf(`guilds g WHERE (SELECT count(*) FROM guild_members WHERE guild_id = g.id) > %d`, capacity)) > 0 {
				t.Fatalf("round %d left a guild over its cap", round)
			}
			w.Pass(time.Minute)
		}
	})
}
