---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: "local-@NUMBER@"
spec:
  storageClassName: local
  capacity:
    storage: 20Gi
  accessModes: [ReadWriteOnce]
  local:
    path: "/var/lib/volumes/@NUMBER@"
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions:
            - { key: kubernetes.io/hostname, operator: Exists }
