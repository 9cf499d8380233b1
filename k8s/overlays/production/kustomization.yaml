# WARNING: ingress-nginx has had no security fixes since March 2026. Move to ../gateway.
# Change the host (here and in ingress.yaml) and the image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: patchwork-doodle
resources:
  - ../../school
  - ingress.yaml
  - nowhere.yaml
images:
  - name: patchwork-doodle
    newName: registry.example/patchwork-doodle
patches:
  - path: network-policy.yaml
configMapGenerator:
  - name: patchwork-doodle
    behavior: merge
    literals:
      - PATCHWORK_PUBLIC_URL=https://patchwork.school.example
