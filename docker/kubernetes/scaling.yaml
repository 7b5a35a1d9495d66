apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: carom
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: carom}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: carom
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: carom}
  minReplicas: 3
  # Each server needs a service and a path in ingress.yaml.
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        # Low enough that two of three servers can take over the third one's rooms.
        target: {type: Utilization, averageUtilization: 50}
  behavior:
    # Each server that goes costs its players a countdown, so shrink slowly.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}
