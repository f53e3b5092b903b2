package authserver_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"

	"github.com/tickhall/tickhall/authserver"
)

func Example() {
	data, err := os.MkdirTemp("", "authserver")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(data) }()

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	server, err := authserver.New(ctx, authserver.Config{
		DataDir: data, Migrate: true,
		GatewayKey: rand.Text() + rand.Text(), GameServerKey: rand.Text() + rand.Text(),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx) })

	// A program serves it on a private listener, as any http.Handler.
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/readyz", nil))
	fmt.Print(reply.Code, " ", reply.Body)

	stop()
	running.Wait()
	if err := server.Close(); err != nil {
		fmt.Println(err)
	}
	// Output: 200 ok
}
