package session

import (
	"net/http"
	"net/url"

	"github.com/tickhall/tickhall/internal/network/trunk"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// ServeTrunk takes a gateway's trunk, serves its streams as sockets, and returns when it has ended.
func (h *Hub) ServeTrunk(w http.ResponseWriter, r *http.Request) {
	t, err := trunk.Accept(w, r, h.serveStream)
	if err != nil {
		fault.From(err).Write(w)
		return
	}
	h.mu.Lock()
	h.trunks[t] = struct{}{}
	h.mu.Unlock()
	if err := t.Serve(); err != nil {
		h.config.Logger.Warn("a gateway's trunk ended, and its players can resume", "gateway", r.RemoteAddr, "error", err)
	}
	h.mu.Lock()
	delete(h.trunks, t)
	h.mu.Unlock()
}

func (h *Hub) serveStream(stream *trunk.Stream, query string) {
	release, why := h.reserveSocket()
	if why != nil {
		stream.Refuse(why)
		return
	}
	defer release()
	values, _ := url.ParseQuery(query) // As in a request, what cannot be read is left out.
	h.serve(newPlaySocket(h, stream, nil), values)
}

func (h *Hub) closeTrunks() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for t := range h.trunks {
		t.Close()
	}
}
