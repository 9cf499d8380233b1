# In from the Gateway's proxies and from Prometheus. Out for DNS, and by HTTPS to the LMS.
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
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 443, protocol: TCP}
        # Add the port of an LMS, or of an outgoing proxy, that is not on 443.
