# Change the image and the host (here and in gateway.yaml), the Gateway's class, and the
# namespaces in network-policy.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: patchwork-doodle
resources:
  - ../../school
  - gateway.yaml
  - routes.yaml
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
