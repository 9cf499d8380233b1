apiVersion: apps/v1
kind: Deployment
metadata:
  name: patchwork-doodle
spec:
  # No `replicas`: the autoscaler owns that number, and applying again must not reset it.
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: patchwork-doodle
  template:
    metadata:
      labels:
        app.kubernetes.io/name: patchwork-doodle
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # Service links would add variables named PATCHWORK_DOODLE_*, which look like settings.
      enableServiceLinks: false
      # The drain, then up to 30 s for requests under way, and some to spare.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: patchwork-doodle
      containers:
        - name: service
          image: patchwork-doodle:1.0.0
          env:
            - name: PATCHWORK_WORKERS
              value: "2"
            # Time for the Gateway to learn that this pod is leaving.
            - name: PATCHWORK_DRAIN_SECONDS
              value: "10"
          ports:
            - name: http
              containerPort: 8000
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 2
          # For two workers: see Sizing in docs/operations.md.
          resources:
            requests:
              cpu: 500m
              memory: 448Mi
            limits:
              cpu: "2"
              memory: 1536Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
