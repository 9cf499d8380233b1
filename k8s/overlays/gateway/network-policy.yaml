# In from the namespace of the Gateway's proxies, and from Prometheus.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: patchwork-doodle
spec:
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [envoy-gateway-system, monitoring]
      ports:
        - port: http
