#!/usr/bin/env bash
# Lints the Dockerfile and the manifests, then applies the manifests to a real API server on
# loopback, under the `restricted` Pod Security level. No pod runs: there is no node.
set -euo pipefail

scratch=$(mktemp -d)
started=()
finish() {
  [ ${#started[@]} -eq 0 ] || kill -KILL "${started[@]}"
  wait 2>/dev/null
  rm -rf "$scratch"
}
trap finish EXIT

micromamba create --quiet --yes --prefix "$scratch/tools" --channel conda-forge \
  kubernetes-server=1.34 kubernetes-client=1.34 etcd >/dev/null
PATH="$PATH:$scratch/tools/bin"

hadolint Dockerfile
for target in base overlays/gateway; do
  kubectl kustomize "k8s/$target" >"$scratch/${target##*/}.yaml"
done
python -m pytest --quiet .ci/test_overlays.py
# That checked the Gateway API's and Envoy's own resources, which the tools below do not know.
awk 'BEGIN { RS = ORS = "---\n" } !/^apiVersion: gateway/' "$scratch/gateway.yaml" >"$scratch/pods.yaml"
kubernetes-validate --strict --quiet "$scratch"/{base,pods}.yaml

free_port() { python -c 'from tests.ports import free_port; print(free_port())'; }
store="http://127.0.0.1:$(free_port)"
port=$(free_port)
token=$(openssl rand -hex 16)
openssl genrsa -out "$scratch/accounts.key" 2048 2>/dev/null
echo "$token,admin,admin,system:masters" >"$scratch/tokens.csv"

ETCD_UNSUPPORTED_ARCH=arm64 etcd --data-dir "$scratch/etcd" \
  --listen-client-urls "$store" --advertise-client-urls "$store" \
  --listen-peer-urls "http://127.0.0.1:$(free_port)" >"$scratch/etcd.log" 2>&1 &
started+=($!)
kube-apiserver --etcd-servers "$store" --cert-dir "$scratch/certificates" \
  --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \
  --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24 \
  --token-auth-file "$scratch/tokens.csv" --service-account-issuer https://cluster.invalid \
  --service-account-key-file "$scratch/accounts.key" \
  --service-account-signing-key-file "$scratch/accounts.key" >"$scratch/server.log" 2>&1 &
started+=($!)

cluster() {
  kubectl --kubeconfig /dev/null --cache-dir "$scratch/cache" --warnings-as-errors \
    --server "https://127.0.0.1:$port" --token "$token" \
    --certificate-authority "$scratch/certificates/apiserver.crt" "$@"
}
for _ in $(seq 120); do
  cluster get --raw /readyz >/dev/null 2>&1 && break
  sleep 1
done
cluster get --raw /readyz >/dev/null || { tail -n 20 "$scratch/server.log"; exit 1; }

cluster create namespace base
cluster label namespace base pod-security.kubernetes.io/{enforce,warn}=restricted
cluster apply --namespace base --filename "$scratch/base.yaml"
cluster apply --filename "$scratch/pods.yaml"

# The check must be able to fail.
sed 's/allowPrivilegeEscalation: false/allowPrivilegeEscalation: true/' "$scratch/base.yaml" >"$scratch/lax.yaml"
if cluster apply --namespace base --filename "$scratch/lax.yaml" >"$scratch/lax.log" 2>&1; then
  echo "A pod that may escalate its privileges was let through." >&2
  exit 1
fi
grep -q "violate PodSecurity" "$scratch/lax.log"
