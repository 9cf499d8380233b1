# An Ingress cannot refuse a path, so it sends /metrics to this Service, which has no pods.
apiVersion: v1
kind: Service
metadata:
  name: patchwork-doodle-nowhere
spec:
  ports:
    - name: http
      port: 80
