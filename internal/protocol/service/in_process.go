package service

import (
	"bytes"
	"io"
	"net/http"
)

// handlerTransport answers requests from a handler, on the caller's goroutine.
type handlerTransport struct{ handler http.Handler }

func (t handlerTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	reply := &bufferedReply{header: http.Header{}, status: http.StatusOK}
	t.handler.ServeHTTP(reply, request)
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: reply.status, Header: reply.header, Body: io.NopCloser(reply)}, nil
}

type bufferedReply struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *bufferedReply) Header() http.Header    { return r.header }
func (r *bufferedReply) WriteHeader(status int) { r.status = status }
