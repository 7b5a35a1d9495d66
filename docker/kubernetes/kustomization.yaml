# Set the address below and the host in ingress.yaml, then:
#   kubectl create secret generic carom --from-literal=CAROM_DATABASE=postgresql://...
#   kubectl apply -k docker/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [servers.yaml, scaling.yaml, ingress.yaml]
images:
  - {name: carom-server, newName: carom-server, newTag: latest}
configMapGenerator:
  - name: carom
    literals:
      - CAROM_LINK_URL=https://play.example.org
      # The pod network, which the ingress controller is on.
      - CAROM_TRUSTED_PROXY=10.244.0.0/16
