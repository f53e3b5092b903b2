apiVersion: apps/v1
kind: Deployment
metadata:
  name: authserver
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: authserver}
  template:
    metadata:
      labels: {app: authserver}
    spec:
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      # Pods that start together apply each step once between them.
      initContainers:
        - name: migrate
          image: tickhall
          args: [migrate, up]
          env:
            - name: TICKHALL_DATABASE_URL
              valueFrom: {secretKeyRef: {name: tickhall, key: database-url}}
          resources:
            requests: {cpu: "100m", memory: 256Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: authserver
          image: tickhall
          args:
            - authserver
            - --listen=:1911
            - --hash-workers=2
            - --admin-listen=:1912
            - --log-format=json
          ports:
            - {name: main, containerPort: 1911}
            - {name: admin, containerPort: 1912}
          env:
            - name: TICKHALL_DATABASE_URL
              valueFrom: {secretKeyRef: {name: tickhall, key: database-url}}
            - name: TICKHALL_GATEWAY_KEY
              valueFrom: {secretKeyRef: {name: tickhall, key: gateway-key}}
            - name: TICKHALL_GAMESERVER_KEY
              valueFrom: {secretKeyRef: {name: tickhall, key: gameserver-key}}
            - name: TICKHALL_HOST_KEY
              valueFrom: {secretKeyRef: {name: tickhall, key: host-key}}
          startupProbe:
            httpGet: {path: /readyz, port: main}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: main}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: main}
            timeoutSeconds: 5
            failureThreshold: 6
          # It goes on serving until the Service has stopped sending it new connections.
          lifecycle:
            preStop: {sleep: {seconds: 5}}
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: authserver
spec:
  selector: {app: authserver}
  ports: [{port: 1911, targetPort: main}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: authserver
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: authserver}
  minReplicas: 2
  maxReplicas: 5
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: authserver
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: authserver}
