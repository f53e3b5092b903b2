# Game servers need no Service: each tells the directory the address of its pod.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gameserver
spec:
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: {app: gameserver}
  template:
    metadata:
      labels: {app: gameserver}
    spec:
      # Above --drain-timeout plus --save-timeout.
      terminationGracePeriodSeconds: 360
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: gameserver
          image: tickhall
          args:
            - gameserver
            - --listen=:1909
            - --authserver=http://authserver:1911
            - --levels=/levels
            - --drain-timeout=5m
            - --save-timeout=20s
            - --admin-listen=:1912
            - --log-format=json
          ports:
            - {name: main, containerPort: 1909}
            - {name: admin, containerPort: 1912}
          env:
            - name: TICKHALL_GAMESERVER_KEY
              valueFrom: {secretKeyRef: {name: tickhall, key: gameserver-key}}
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
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: levels, mountPath: /levels, readOnly: true}]
      volumes:
        - name: levels
          configMap: {name: levels, optional: true}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gameserver
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gameserver}
  minReplicas: 2
  maxReplicas: 100
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
  behavior:
    # Each server that goes moves its players, so go down slowly.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{type: Pods, value: 1, periodSeconds: 300}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gameserver
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gameserver}
