apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: patchwork-doodle
spec:
  gatewayClassName: eg  # one of `kubectl get gatewayclass`
  listeners:
    - name: https
      hostname: patchwork.school.example
      protocol: HTTPS
      port: 443
      tls:
        mode: Terminate
        certificateRefs:
          - name: patchwork-doodle-tls
    - name: http
      hostname: patchwork.school.example
      protocol: HTTP
      port: 80
