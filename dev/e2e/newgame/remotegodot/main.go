// Command remotegodot stands in for Godot's executable under Wine, since Debian has no Windows build of Godot.
// It hands its arguments and input to the test at GAME_GODOT_HOST, which runs the Linux build and returns the output.
package main

import (
	"encoding/json"
	"io"
	"log"
	"net"
	"os"
)

func main() {
	host, err := net.Dial("tcp", os.Getenv("GAME_GODOT_HOST"))
	if err != nil {
		log.Fatal(err)
	}
	if err := json.NewEncoder(host).Encode(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
	go func() { _, _ = io.Copy(host, os.Stdin) }() // The copy below reports a broken connection.
	if _, err := io.Copy(os.Stderr, host); err != nil {
		log.Fatal(err)
	}
}
