package bots

import (
	"context"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestFiguresCountLateAndMissingSnapshots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		crowd := &Crowd{tally: &Tally{}}
		steady, stalled := &Bot{crowd: crowd}, &Bot{crowd: crowd}
		crowd.byPhase[0] = []*Bot{steady, stalled}
		steady.Snapshot(10)
		stalled.Snapshot(10)
		total := &Tally{}
		for tick := 1; tick <= 100; tick++ {
			time.Sleep(50 * time.Millisecond)
			if tick%25 != 1 {
				steady.Snapshot(10)
				steady.Traffic(20, 0)
			}
			steady.Traffic(0, 7)
			if tick%30 == 0 {
				total.Add(crowd.Take())
			}
		}
		total.Add(crowd.Take())
		// The stalled bot is owed all but its last two snapshots.
		const seconds = 5 + 4.9
		got, want := total.Figures(), Figures{
			Snapshots: 96, Delivered: per(96, 198), VisibleMean: 10, BytesPerEntityTick: 2, GapP50MS: 50, GapP99MS: 100,
			BytesPerClientSecond: per(96*20, seconds), SentBytesPerClientSecond: per(700, seconds), SentPerClientSecond: per(100, seconds),
		}
		if got != want {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	})
}

func TestARampSpreadsTheJoinsEvenly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, joinedAt := time.Now(), make([]time.Duration, 4)
		crowd, err := NewCrowd(func(_ context.Context, bot *Bot) (Connection, error) {
			joinedAt[bot.Number] = time.Since(start)
			return idleConnection{}, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		defer crowd.Close()
		crowd.Grow(t.Context(), len(joinedAt), time.Second)
		if want := []time.Duration{0, time.Second / 4, time.Second / 2, 3 * time.Second / 4}; !slices.Equal(joinedAt, want) {
			t.Errorf("they joined at %v", joinedAt)
		}
	})
}

type idleConnection struct{}

func (idleConnection) Send()                 {}
func (idleConnection) Leave(context.Context) {}

func (idleConnection) Wait(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAWalkerKeepsItsSpeedAndItsSquareAndTurnsEveryOneToThreeSeconds(t *testing.T) {
	const tick = second / 20
	walker := Walk{Roam: 300}.Start(7, 2)
	walker.Advance(0)
	for now, turned := int64(tick), int64(0); now < 600*second; now += tick {
		from := walker.Position
		turns := walker.Advance(now)
		if since := now - turned; turns && since < second || since > 3*second+tick {
			t.Fatalf("at %d µs, it last turned %d µs ago", now, since)
		}
		if turns {
			turned = now
		}
		at := walker.Position
		if math.Abs(at.Sub(from).Length()-10) > 1e-6 || max(math.Abs(at.X), math.Abs(at.Y)) > 310 {
			t.Fatalf("it went from %v to %v in a tick", from, at)
		}
	}
}
