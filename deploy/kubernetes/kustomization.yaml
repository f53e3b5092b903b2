# See docs/operate/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall
resources: [authserver.yaml, gameserver.yaml, gateway.yaml, network.yaml]
images:
  - {name: tickhall, newName: registry.example.com/my-game, newTag: "1.0"}
