# Out for DNS, and by HTTPS to the LMS. Each overlay says who may come in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: patchwork-doodle
spec:
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 443, protocol: TCP}
        # Add the port of an LMS, or of an outgoing proxy, that is not on 443.
