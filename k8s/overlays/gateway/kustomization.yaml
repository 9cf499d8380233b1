# A namespace, LTI, and a Gateway with TLS. Change the image and the host (here and in gateway.yaml),
# the Gateway's class, and the namespaces in network-policy.yaml. The secrets are made by hand, so
# that they stay out of version control: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: patchwork-doodle
resources:
  - namespace.yaml
  - ../../base
  - gateway.yaml
  - routes.yaml
  - envoy.yaml  # remove it under any controller but Envoy Gateway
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
