apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: patchwork-doodle
  annotations:
    # A whole school shares one address. The burst lets 500 pupils make a first visit together.
    nginx.ingress.kubernetes.io/limit-rps: "400"
    nginx.ingress.kubernetes.io/limit-burst-multiplier: "60"
    nginx.ingress.kubernetes.io/limit-connections: "24000"
    nginx.ingress.kubernetes.io/proxy-body-size: 41m
    # Uploads and reports hold children's names: pass them through, never onto the proxy's disk.
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffer-size: 16k
    nginx.ingress.kubernetes.io/proxy-busy-buffers-size: 32k
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
    # The service keeps nothing, so any request is safe to send to another pod. A body that has
    # begun to pass through cannot be: it is the pod's drain that makes a restart lose nothing.
    nginx.ingress.kubernetes.io/proxy-next-upstream: error non_idempotent
spec:
  ingressClassName: nginx
  tls:
    - hosts: [patchwork.school.example]
      secretName: patchwork-doodle-tls
  rules:
    - host: patchwork.school.example
      http:
        paths:
          - path: /metrics
            pathType: Prefix
            backend:
              service:
                name: patchwork-doodle-nowhere
                port:
                  name: http
          - path: /
            pathType: Prefix
            backend:
              service:
                name: patchwork-doodle
                port:
                  name: http
