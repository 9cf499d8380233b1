apiVersion: v1
kind: Service
metadata:
  name: patchwork-doodle
spec:
  selector:
    app.kubernetes.io/name: patchwork-doodle
  ports:
    - name: http
      port: 80
      targetPort: http
