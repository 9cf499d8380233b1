# Without LTI the service calls nobody, so nothing may leave.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: patchwork-doodle
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: patchwork-doodle
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - port: http
