//go:build compose

// Package compose_test runs docker-compose.yml for real. Start it with `make test-compose`.
package compose_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// project is a compose project of the test's own, published on loopback alone.
type project struct {
	program []string
	env     []string
}

func newProject(t *testing.T, levels string) *project {
	t.Helper()
	p := &project{program: []string{"docker", "compose"}, env: append(os.Environ(),
		"COMPOSE_PROJECT_NAME=tickhall-test-"+strings.ToLower(rand.Text()[:8]),
		"COMPOSE_FILE="+testkit.Root("docker-compose.yml"),
		"COMPOSE_HTTP_TIMEOUT=600",
		"TICKHALL_PUBLISH=127.0.0.1:", // Docker picks a free port for each gateway.
		"TICKHALL_LEVELS="+levels,
	)}
	if exec.Command("docker", "compose", "version").Run() != nil {
		p.program = []string{"docker-compose"}
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(p.compose(t, "logs", "--no-color", "--tail", "40"))
		}
		p.compose(t, "down", "--volumes", "--rmi", "local", "--timeout", "5")
	})
	return p
}

// addFile lays a file over docker-compose.yml, in place of any that was added before.
func (p *project) addFile(path string) {
	p.env = append(p.env, "COMPOSE_FILE="+testkit.Root("docker-compose.yml")+string(os.PathListSeparator)+path)
}

func (p *project) try(command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var complaints bytes.Buffer
	cmd.Env, cmd.Stderr = p.env, &complaints
	printed, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, printed, &complaints)
	}
	return strings.TrimSpace(string(printed)), err
}

func (p *project) run(t *testing.T, command ...string) string {
	t.Helper()
	printed, err := p.try(command...)
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

func (p *project) compose(t *testing.T, args ...string) string {
	t.Helper()
	return p.run(t, slices.Concat(p.program, args)...)
}

// container is a part of what docker inspect prints.
type container struct {
	ID     string
	Config struct{ Labels map[string]string }
	State  struct {
		Running bool
		Health  *struct{ Status string }
	}
	NetworkSettings struct {
		Ports map[string][]struct{ HostIP, HostPort string }
	}
}

func (c container) service() string { return c.Config.Labels["com.docker.compose.service"] }

// running returns the project's running containers.
func (p *project) running(t *testing.T) []container {
	t.Helper()
	ids := strings.Fields(p.compose(t, "ps", "-q"))
	var all []container
	if err := json.Unmarshal([]byte(p.run(t, append([]string{"docker", "inspect"}, ids...)...)), &all); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(c container) bool { return !c.State.Running })
}

// up starts the project and returns the URLs of its gateways.
func (p *project) up(t *testing.T, flags ...string) []string {
	t.Helper()
	p.compose(t, append([]string{"up", "-d"}, flags...)...)
	return p.awaitGateways(t)
}

// awaitGateways waits until every container is healthy, and returns the URLs of the gateways.
func (p *project) awaitGateways(t *testing.T) (urls []string) {
	t.Helper()
	var containers []container
	testkit.Eventually(t, "every container to be healthy", func() bool {
		containers = p.running(t)
		return !slices.ContainsFunc(containers, func(c container) bool { return c.State.Health != nil && c.State.Health.Status != "healthy" })
	})
	for _, c := range containers {
		for _, published := range c.NetworkSettings.Ports["1910/tcp"] {
			urls = append(urls, "ws://127.0.0.1:"+published.HostPort)
		}
	}
	if len(urls) == 0 {
		t.Fatal("no gateway is published")
	}
	return urls
}
