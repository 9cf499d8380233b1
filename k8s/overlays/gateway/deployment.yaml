apiVersion: apps/v1
kind: Deployment
metadata:
  name: patchwork-doodle
spec:
  template:
    spec:
      containers:
        - name: service
          envFrom:
            - configMapRef:
                name: patchwork-doodle
          env:
            - name: PATCHWORK_SECRET_KEYS
              valueFrom:
                secretKeyRef: {name: patchwork-doodle-lti, key: secret-keys}
          volumeMounts:
            - name: lti
              mountPath: /etc/patchwork
              readOnly: true
      volumes:
        - name: lti
          secret:
            secretName: patchwork-doodle-lti
            defaultMode: 0440
