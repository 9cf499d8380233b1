# What both overlays share: a namespace, LTI, and a network policy. The secrets are made by hand,
# so that they stay out of version control: see docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - ../base
patches:
  - path: deployment.yaml
  - path: network-policy.yaml
configMapGenerator:
  - name: patchwork-doodle
    literals:
      - PATCHWORK_PROXY_COUNT=1
      - PATCHWORK_LTI_KEY_FILES=/etc/patchwork/key.pem
      - PATCHWORK_LTI_PLATFORMS_FILE=/etc/patchwork/platforms.json
