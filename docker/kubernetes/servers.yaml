apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: carom
spec:
  serviceName: carom-pods
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector:
    matchLabels: {app: carom}
  template:
    metadata:
      labels: {app: carom}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set CAROM_* variables of its own for the services below.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: carom}
      containers:
        - name: server
          image: carom-server
          envFrom:
            - configMapRef: {name: carom}
            - secretRef: {name: carom}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: CAROM_PUBLIC_URL, value: $(CAROM_LINK_URL)/s/$(POD_NAME)}
            - {name: CAROM_THREADS, value: "1"}
          ports:
            - {name: http, containerPort: 7340}
          # No CPU limit: throttling would show as gaps between snapshots.
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
# The common address. A server that takes no new rooms still answers for the running ones, and while the database
# restarts that is every server, so readiness gates rollouts and evictions but not traffic.
apiVersion: v1
kind: Service
metadata:
  name: carom
spec:
  publishNotReadyAddresses: true
  selector: {app: carom}
  ports:
    - {name: http, port: 7340, targetPort: http}
---
# Inside the cluster each server is carom-N.carom-pods.
apiVersion: v1
kind: Service
metadata:
  name: carom-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: carom}
  ports:
    - {name: http, port: 7340, targetPort: http}
