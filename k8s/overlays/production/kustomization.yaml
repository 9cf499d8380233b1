# Change the host (here and in ingress.yaml) and the image. The secrets are made by hand, so that
# they stay out of version control: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: patchwork-doodle
resources:
  - namespace.yaml
  - ../../base
  - ingress.yaml
images:
  - name: patchwork-doodle
    newName: registry.example/patchwork-doodle
patches:
  - path: deployment.yaml
  - path: network-policy.yaml
configMapGenerator:
  - name: patchwork-doodle
    literals:
      - PATCHWORK_PUBLIC_URL=https://patchwork.school.example
      - PATCHWORK_PROXY_COUNT=1
      - PATCHWORK_LTI_KEY_FILES=/etc/patchwork/key.pem
      - PATCHWORK_LTI_PLATFORMS_FILE=/etc/patchwork/platforms.json
