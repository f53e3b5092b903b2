//go:build long

// Package hosting_test follows docs/operate/hosting.md on a server with systemd. Start it with `make test-hosting`.
package hosting_test

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/pebble"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	domain = "play.tickhall.test"
	// These tell the test that it runs in the server's network, and where the reader's files are.
	serverVariable, homeVariable = "HOSTING_TEST_SERVER", "HOSTING_TEST_HOME"
)

// server is the id of a container that stands for a rented machine.
type server string

func rentServer(t *testing.T) server {
	t.Helper()
	image := run(t, "", testkit.Root("deploy", "stand-ins", "build-server"))
	// systemd writes to the container's own control groups, and confines a service with mounts.
	const boot = `groups=/sys/fs/cgroup; [ ! -d $groups/systemd ] || groups=$groups/systemd
		mount -o remount,bind,rw $groups && exec /sbin/init`
	id := run(t, "", "docker", "run", "--detach", "--network", "none", "--memory", "1g", "--memory-swap", "1g", "--cpus", "1",
		"--cap-add", "SYS_ADMIN", "--cgroupns", "private", "--tmpfs", "/run", "--env", "container=docker", image, "sh", "-c", boot)
	t.Cleanup(func() { run(t, "", "docker", "rm", "--force", id) })
	testkit.Eventually(t, "systemd to start sshd", func() bool {
		return exec.Command("docker", "exec", id, "systemctl", "is-active", "ssh").Run() == nil
	})
	return server(id)
}

// shell runs what the page does not ask of the reader.
func (s server) shell(t *testing.T, script string) string {
	t.Helper()
	return run(t, "", "docker", "exec", string(s), "bash", "-ec", script)
}

func (s server) write(t *testing.T, path, content string) {
	t.Helper()
	run(t, "", "docker", "exec", string(s), "sh", "-ec", `mkdir -p "${1%/*}"; printf %s "$2" >"$1"`, "sh", path, content)
}

// downloadGodot puts Godot into the reader's home. Debian's is a launcher, so the server gets the libraries that it names.
func (s server) downloadGodot(t *testing.T, home string) {
	t.Helper()
	engine := testkit.ReadFile(t, testkit.GodotPath(t))
	if strings.HasPrefix(engine, "#!") {
		tree := filepath.Join(filepath.Dir(testkit.GodotPath(t)), "tree")
		run(t, "", "docker", "cp", tree, string(s)+":/opt/godot")
		engine = strings.ReplaceAll(engine, tree, "/opt/godot")
	}
	testkit.WriteFile(t, engine, home, "godot")
}

// wipe leaves nothing of Tickhall, as on a newly rented server.
func (s server) wipe(t *testing.T) {
	t.Helper()
	s.shell(t, `systemctl disable --now tickhall tickhall-backup.timer; userdel tickhall
		rm -r /srv/tickhall /var/lib/tickhall /var/backups/tickhall /usr/local/bin/tickhall* /root/latest.db
		rm /etc/systemd/system/tickhall*.{service,timer}; systemctl daemon-reload`)
}

// rerunInItsNetwork runs this test again where only the server can be reached, on loopback.
// That run has mounts of its own, so it can replace the machine's names and authorities.
func (s server) rerunInItsNetwork(t *testing.T, home string) {
	t.Helper()
	process := run(t, "", "docker", "inspect", "--format", "{{.State.Pid}}", string(s))
	inner := exec.CommandContext(t.Context(), "nsenter", "--target", process, "--net", "unshare", "--mount",
		os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	inner.Env = append(os.Environ(), serverVariable+"="+string(s), homeVariable+"="+home)
	printed, err := inner.CombinedOutput()
	if t.Logf("%s", printed); err != nil {
		t.Fatalf("%v; the server's log ends with:\n%s", err, s.shell(t, "journalctl -u tickhall -n 40"))
	}
}

// giveDomain stands in for DNS and for Let's Encrypt.
func (s server) giveDomain(t *testing.T) {
	t.Helper()
	authority := pebble.Start(t, 443)
	s.write(t, "/etc/pebble.pem", asPEM(authority.Certificate()))
	s.write(t, "/etc/systemd/system/tickhall.service.d/pebble.conf",
		"[Service]\nEnvironment=TICKHALL_ACME_ROOT=/etc/pebble.pem TICKHALL_ACME_DIRECTORY="+authority.Directory+"\n")
	for path, content := range map[string]string{
		"/etc/hosts":                         "127.0.0.1 localhost " + domain + "\n",
		"/etc/ssl/certs/ca-certificates.crt": asPEM(authority.Root),
	} {
		cover := filepath.Join(t.TempDir(), "cover")
		testkit.WriteFile(t, content, cover)
		testkit.Must(t, syscall.Mount(cover, path, "", syscall.MS_BIND, ""))
	}
	for _, name := range []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "https_proxy"} {
		t.Setenv(name, "")
	}
}

// giveLogin puts an ssh and an scp on the PATH that know only a new key to the server.
func (s server) giveLogin(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	run(t, dir, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
	s.write(t, "/root/.ssh/authorized_keys", testkit.ReadFile(t, dir, "key.pub"))
	testkit.WriteFile(t, fmt.Sprintf("IdentityFile %[1]s/key\nIdentityAgent none\nBatchMode yes\n"+
		"UserKnownHostsFile %[1]s/known\nStrictHostKeyChecking accept-new\nLogLevel ERROR\n", dir), dir, "config")

	for _, name := range []string{"ssh", "scp"} {
		program, err := exec.LookPath(name)
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, "#!/bin/sh\nexec %s -F %s/config \"$@\"\n", program, dir), 0o700))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func asPEM(certificate *x509.Certificate) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw}))
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &complaints
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, printed, &complaints)
	}
	return strings.TrimSpace(string(printed))
}
