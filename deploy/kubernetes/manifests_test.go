package kubernetes_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	apps "k8s.io/api/apps/v1"
	autoscaling "k8s.io/api/autoscaling/v2"
	core "k8s.io/api/core/v1"
	policy "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func flag(container core.Container, name string) string {
	for _, arg := range container.Args {
		if value, ok := strings.CutPrefix(arg, name+"="); ok {
			return value
		}
	}
	return ""
}

func listensOn(container core.Container, port intstr.IntOrString) bool {
	return slices.ContainsFunc(container.Ports, func(p core.ContainerPort) bool {
		return p.Name == port.StrVal && flag(container, "--listen") == fmt.Sprint(":", p.ContainerPort)
	})
}

func TestEveryFlagVariableAndSecretExists(t *testing.T) {
	binary, secrets := filepath.Join(t.TempDir(), "tickhall"), t.TempDir()
	run := func(program string, args ...string) string {
		printed, err := exec.Command(program, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s %v: %v\n%s", program, args, err, printed)
		}
		return string(printed)
	}
	run("go", "-C", "../..", "build", "-o", binary, "./cmd/tickhall")
	written := run(binary, "keys", secrets, "--database-host", "postgres:5432")
	for _, deployment := range built[*apps.Deployment](t) {
		pod := deployment.Spec.Template.Spec
		for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
			help := run(binary, append(container.Args, "--help")...)
			var names []string
			for _, arg := range container.Args {
				if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "--") {
					names = append(names, name)
				}
			}
			for _, variable := range container.Env {
				names = append(names, "$"+variable.Name)
				if from := variable.ValueFrom; from != nil && !strings.Contains(written, filepath.Join(secrets, from.SecretKeyRef.Key)+"\n") {
					t.Errorf("tickhall keys writes no %s", from.SecretKeyRef.Key)
				}
			}
			for _, name := range names {
				if !regexp.MustCompile(regexp.QuoteMeta(name) + `[=)\s]`).MatchString(help) {
					t.Errorf("%s has no %s", container.Name, name)
				}
			}
		}
	}
}

func TestEachServiceIsProbedScaledAndProtected(t *testing.T) {
	deployments, scalers, budgets := built[*apps.Deployment](t), built[*autoscaling.HorizontalPodAutoscaler](t), built[*policy.PodDisruptionBudget](t)
	for _, name := range []string{"authserver", "gameserver", "gateway"} {
		if deployments[name] == nil || scalers[name] == nil || budgets[name] == nil {
			t.Fatalf("%s lacks its deployment, autoscaler or disruption budget", name)
		}
		spec := deployments[name].Spec
		container, labels := spec.Template.Spec.Containers[0], spec.Template.Labels
		for _, probe := range []*core.Probe{container.StartupProbe, container.ReadinessProbe, container.LivenessProbe} {
			get := probe.HTTPGet
			if !listensOn(container, get.Port) || get.Path != "/healthz" && get.Path != "/readyz" ||
				(get.Scheme == core.URISchemeHTTPS) != (flag(container, "--tls-cert") != "") {
				t.Errorf("%s does not answer the probe %+v", name, get)
			}
		}
		if container.LivenessProbe.HTTPGet.Path != "/healthz" {
			t.Errorf("an outage of the database would restart %s", name)
		}
		if scalers[name].Spec.ScaleTargetRef.Name != name || spec.Replicas != nil || container.Resources.Requests.Cpu().IsZero() {
			t.Errorf("to be scaled, %s must be its autoscaler's target, ask for CPU, and set no replicas", name)
		}
		if !maps.Equal(spec.Selector.MatchLabels, labels) || !maps.Equal(budgets[name].Spec.Selector.MatchLabels, labels) {
			t.Errorf("a selector of %s misses its pods", name)
		}
	}
}

func TestServicesLeadToTheirPods(t *testing.T) {
	deployments, services := built[*apps.Deployment](t), built[*core.Service](t)
	for name, service := range services {
		pod := deployments[name].Spec.Template
		if !maps.Equal(service.Spec.Selector, pod.Labels) || !listensOn(pod.Spec.Containers[0], service.Spec.Ports[0].TargetPort) {
			t.Errorf("the service %s misses its pods", name)
		}
		if public := service.Spec.Type != ""; public != (name == "gateway") {
			t.Errorf("the gateway alone is public, and %s has the type %q", name, service.Spec.Type)
		}
	}
	want := fmt.Sprint("http://authserver:", services["authserver"].Spec.Ports[0].Port)
	for _, name := range []string{"gameserver", "gateway"} {
		if got := flag(deployments[name].Spec.Template.Spec.Containers[0], "--authserver"); got != want {
			t.Errorf("%s calls %s, want %s", name, got, want)
		}
	}
}

func TestAGameServerHasTimeToDrain(t *testing.T) {
	pod := built[*apps.Deployment](t)["gameserver"].Spec.Template.Spec
	needed := 15 * time.Second // to tell the directory, and to give up on a stuck room
	for _, name := range []string{"--drain-timeout", "--save-timeout"} {
		span, err := time.ParseDuration(flag(pod.Containers[0], name))
		must(t, err)
		needed += span
	}
	if grace := time.Duration(*pod.TerminationGracePeriodSeconds) * time.Second; grace <= needed {
		t.Errorf("it is killed after %v, and may need %v", grace, needed)
	}
}
