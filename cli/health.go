package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

type healthCommand struct {
	URL     string        `arg:"" optional:"" default:"http://127.0.0.1:1910/readyz" help:"What to ask."`
	TLSName string        `name:"tls-name" placeholder:"NAME" help:"The name to ask for over https, for a server that has its certificates by ACME."`
	Timeout time.Duration `default:"3s" help:"How long to wait."`
}

func (healthCommand) Help() string {
	return `Exits with 0 if the service is ready. It is the health check of an image that has no curl.

Example:

  tickhall health http://127.0.0.1:1911/readyz`
}

func (c healthCommand) Run(ctx context.Context, run *invocation) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL, nil)
	if err != nil || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return fmt.Errorf("%q is not an HTTP URL; write it as in http://127.0.0.1:1910/readyz", c.URL)
	}
	// A public certificate never names the loopback address, and nothing secret is sent.
	host, _ := netip.ParseAddr(request.URL.Hostname())
	client := http.Client{Timeout: c.Timeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{ServerName: c.TLSName, InsecureSkipVerify: host.IsLoopback()},
	}}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no service answers: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 512))
		return fmt.Errorf("not ready (%s): %s", response.Status, strings.TrimSpace(string(reason)))
	}
	fmt.Fprintln(run.Stdout, "ready")
	return nil
}
