package lag_test

import (
	"crypto/tls"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestASparedConnectionIsNoLongerDelayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		delayed := lag.Mobile.Conn(near, 1)
		defer delayed.Close()
		go func() { _, _ = io.Copy(far, far) }()
		roundTrip := func() time.Duration {
			began := time.Now()
			_, err := delayed.Write([]byte{1})
			testkit.Must(t, err)
			_, err = delayed.Read(make([]byte, 1))
			testkit.Must(t, err)
			return time.Since(began)
		}
		before := roundTrip()
		lag.Spare(tls.Server(delayed, nil))
		if after := roundTrip(); before < 2*lag.Mobile.Base || after != 0 {
			t.Errorf("a round trip took %v, and then %v", before, after)
		}
	})
}
