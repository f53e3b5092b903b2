# The services speak plain HTTP to each other, and /metrics asks for no login.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: inside
spec:
  podSelector: {}
  ingress:
    - from: [{podSelector: {}}]
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: admin}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: players
spec:
  podSelector:
    matchLabels: {app: gateway}
  ingress:
    - ports: [{port: main}]
