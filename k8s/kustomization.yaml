# So that `kubectl apply -k k8s` applies the base.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - base
