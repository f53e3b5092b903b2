package teams

import (
	"math"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// These are the usual constants of the method, scaled from a first rating of 25 to one of 1500.
// The add-on's room/testing/rating.gd has the same sums.
const (
	// luck is the deviation of one performance from a player's skill.
	luck = 250
	// drift is added to a deviation before each match, so that a rating never sets hard.
	drift = 5
	// leastShare is the least of a variance that one match leaves.
	leastShare = 0.0001
)

// side is a team that has a result.
type side struct {
	members         []*Member
	score           float64
	skill, variance float64
}

// rate updates ratings by the Plackett-Luce model of Weng and Lin, "A Bayesian Approximation Method
// for Online Ranking" (2011), which OpenSkill uses too. A team never counts as more than teamSize players.
func rate(sides []side, teamSize int) {
	spread := 0.0
	for i := range sides {
		s := &sides[i]
		share := min(float64(teamSize)/float64(len(s.members)), 1)
		for _, m := range s.members {
			s.skill += m.Rating.Value * share
			s.variance += varianceOf(m) * share
		}
		spread += s.variance + luck*luck
	}
	spread = math.Sqrt(spread)
	for i, own := range sides {
		var surprise, certainty float64
		for q, above := range sides {
			if above.score < own.score {
				continue
			}
			// The chance that own comes first of those who did no better than above.
			var odds, ties float64
			for _, other := range sides {
				if other.score <= above.score {
					odds += math.Exp((other.skill - own.skill) / spread)
				}
				if other.score == above.score {
					ties++
				}
			}
			chance := 1 / odds
			if q == i {
				surprise += 1 / ties
			}
			surprise -= chance / ties
			certainty += chance * (1 - chance) / ties
		}
		for _, m := range own.members {
			variance := varianceOf(m)
			kept := max(1-variance/(spread*spread)*math.Sqrt(own.variance)/spread*certainty, leastShare)
			m.Rating = service.Rating{Value: m.Rating.Value + variance/spread*surprise, Deviation: math.Sqrt(variance * kept)}
		}
	}
}

func varianceOf(m *Member) float64 { return m.Rating.Deviation*m.Rating.Deviation + drift*drift }
