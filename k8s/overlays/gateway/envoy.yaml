# The service closes a connection that is idle for 75 s, and Envoy would keep it for an hour.
# Envoy must let go first, or it can send a request into a connection that is closing.
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: patchwork-doodle
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: patchwork-doodle
  timeout:
    http:
      connectionIdleTimeout: 60s
