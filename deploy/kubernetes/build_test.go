// Package kubernetes_test checks the manifests with no cluster. It is a module
// of its own, so that games do not depend on the Kubernetes libraries.
package kubernetes_test

import (
	"testing"

	apps "k8s.io/api/apps/v1"
	autoscaling "k8s.io/api/autoscaling/v2"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// decode refuses an unknown kind, and an unknown or repeated field.
func decode(t *testing.T, manifest []byte) (runtime.Object, error) {
	t.Helper()
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(apps.AddToScheme, autoscaling.AddToScheme, core.AddToScheme, networking.AddToScheme, policy.AddToScheme)
	must(t, groups.AddToScheme(scheme))
	strict := json.NewSerializerWithOptions(json.DefaultMetaFactory, scheme, scheme, json.SerializerOptions{Yaml: true, Strict: true})
	object, _, err := strict.Decode(manifest, nil, nil)
	return object, err
}

// built runs kustomize, decodes every object, and returns those of one type by name.
func built[T runtime.Object](t *testing.T) map[string]T {
	t.Helper()
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), ".")
	must(t, err)
	found := map[string]T{}
	for _, resource := range resources.Resources() {
		manifest, err := resource.AsYAML()
		must(t, err)
		object, err := decode(t, manifest)
		if err != nil {
			t.Fatalf("%s %s: %v", resource.GetKind(), resource.GetName(), err)
		}
		if wanted, ok := object.(T); ok {
			found[resource.GetName()] = wanted
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manifests hold no %T", *new(T))
	}
	return found
}

func TestAMistypedFieldIsRefused(t *testing.T) {
	_, err := decode(t, []byte("{apiVersion: apps/v1, kind: Deployment, spec: {Replicas: 2}}"))
	if !runtime.IsStrictDecodingError(err) {
		t.Errorf("got %v", err)
	}
}
