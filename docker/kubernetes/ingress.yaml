# /s/carom-N goes to that server, since a room's socket must reach the one that runs it. The rest goes to any.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: carom
spec:
  tls:
    - {hosts: [play.example.org], secretName: carom-tls}
  rules:
    - host: play.example.org
      http:
        paths:
          - {path: /s/carom-0, pathType: Prefix, backend: {service: {name: carom-0, port: {name: http}}}}
          - {path: /s/carom-1, pathType: Prefix, backend: {service: {name: carom-1, port: {name: http}}}}
          - {path: /s/carom-2, pathType: Prefix, backend: {service: {name: carom-2, port: {name: http}}}}
          - {path: /s/carom-3, pathType: Prefix, backend: {service: {name: carom-3, port: {name: http}}}}
          - {path: /s/carom-4, pathType: Prefix, backend: {service: {name: carom-4, port: {name: http}}}}
          - {path: /s/carom-5, pathType: Prefix, backend: {service: {name: carom-5, port: {name: http}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: carom, port: {name: http}}}}
---
apiVersion: v1
kind: Service
metadata: {name: carom-0}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-0}
  ports: [{name: http, port: 7340, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: carom-1}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-1}
  ports: [{name: http, port: 7340, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: carom-2}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-2}
  ports: [{name: http, port: 7340, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: carom-3}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-3}
  ports: [{name: http, port: 7340, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: carom-4}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-4}
  ports: [{name: http, port: 7340, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: carom-5}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: carom-5}
  ports: [{name: http, port: 7340, targetPort: http}]
