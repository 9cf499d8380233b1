apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: patchwork-doodle
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: patchwork-doodle
