apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: patchwork-doodle
spec:
  parentRefs:
    - name: patchwork-doodle
      sectionName: https
  rules:
    # Prometheus scrapes the pods. A route cannot refuse a path, so visitors go to the home page.
    - matches:
        - path: {type: PathPrefix, value: /metrics}
      filters:
        - type: RequestRedirect
          requestRedirect:
            path: {type: ReplaceFullPath, replaceFullPath: /}
    - matches:
        - path: {type: PathPrefix, value: /}
      backendRefs:
        - name: patchwork-doodle
          port: 80
      # A class waits its turn and a scan is slow, but some controllers give up after 15 s.
      timeouts:
        request: 300s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: patchwork-doodle-to-https
spec:
  parentRefs:
    - name: patchwork-doodle
      sectionName: http
  rules:
    - filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 301
