// Draw turns panels, saved as JSON, into a picture. The product's tests use it, since they cannot import plot.
//
//	go run ./internal/plot/draw panels.json picture.png
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"

	"github.com/tickhall/tickhall/dev/internal/plot"
)

func main() {
	if err := draw(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func draw(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: draw PANELS.json PICTURE.png")
	}
	content, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	var panels []plot.Panel
	if err := json.Unmarshal(content, &panels); err != nil {
		return err
	}
	return plot.Save(args[1], panels...)
}
