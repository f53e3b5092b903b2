apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: gateway
          image: tickhall
          args:
            - gateway
            - --listen=:1910
            - --authserver=http://authserver:1911
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - --admin-listen=:1912
            - --log-format=json
          ports:
            - {name: main, containerPort: 1910}
            - {name: admin, containerPort: 1912}
          env:
            - name: TICKHALL_GATEWAY_KEY
              valueFrom: {secretKeyRef: {name: tickhall, key: gateway-key}}
          startupProbe:
            httpGet: {path: /readyz, port: main, scheme: HTTPS}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 150
          # Not /readyz, which fails with the database: players must still be able to resume then.
          readinessProbe:
            httpGet: {path: /healthz, port: main, scheme: HTTPS}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: main, scheme: HTTPS}
            timeoutSeconds: 5
            failureThreshold: 6
          # It goes on serving until the Service has stopped sending it new connections.
          lifecycle:
            preStop: {sleep: {seconds: 5}}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tls, mountPath: /tls, readOnly: true}]
      volumes:
        - name: tls
          secret: {secretName: tickhall-tls}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  type: LoadBalancer
  # Keeps each player's address, by which the gateway limits rates.
  externalTrafficPolicy: Local
  selector: {app: gateway}
  ports: [{port: 443, targetPort: main}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 100
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
  behavior:
    # Each gateway that goes makes its players resume, so go down slowly.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{type: Pods, value: 1, periodSeconds: 300}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gateway}
