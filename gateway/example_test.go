package gateway_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/gateway"
)

func Example() {
	data, err := os.MkdirTemp("", "gateway")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(data) }()

	key := rand.Text() + rand.Text()
	auth, err := authserver.New(context.Background(), authserver.Config{
		DataDir: data, Migrate: true, GatewayKey: key, GameServerKey: rand.Text() + rand.Text(),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() { _ = auth.Close() }()

	door, err := gateway.New(gateway.Config{LocalAuthserver: auth, Key: key})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer door.Close()

	// A program serves it on a public listener, as any http.Handler.
	reply := httptest.NewRecorder()
	door.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/v1/login", strings.NewReader(`{"username": "ada", "password": "a guess"}`)))
	fmt.Print(reply.Code, " ", reply.Body)
	// Output: 401 {"error":{"code":"wrong_login","message":"the name or the password is wrong"}}
}
