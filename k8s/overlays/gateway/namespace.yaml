apiVersion: v1
kind: Namespace
metadata:
  name: patchwork-doodle
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
