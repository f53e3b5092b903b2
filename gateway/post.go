package gateway

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// bodyTimeout is how long a client may take to send a request's body.
const bodyTimeout = 10 * time.Second

// servePost answers POST /v1/<operation>.
func (g *Server) servePost(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		fault.WrongMethod.New("operations take POST, with their arguments as a JSON body").Write(w)
		return
	}
	body, err := g.readBody(w, r)
	if err != nil {
		g.refused(err).Write(w)
		return
	}
	asked := request{Operation: r.PathValue("operation"), Arguments: body, address: g.address(r)}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		asked.Token = token
	}
	result, failure := g.perform(r.Context(), asked)
	if failure != nil {
		failure.Write(w)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(result) // It fails only when the client has gone.
}

func (g *Server) readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(g.limits.MaxRequest)))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, g.tooLarge()
	}
	if err != nil {
		return nil, fault.BadRequest.New("the request's body did not arrive whole within %s", bodyTimeout)
	}
	_ = controller.SetReadDeadline(time.Time{})
	return body, nil
}

func (g *Server) tooLarge() *fault.Error {
	return fault.TooLarge.New("a request holds at most %d bytes; send less", g.limits.MaxRequest)
}
