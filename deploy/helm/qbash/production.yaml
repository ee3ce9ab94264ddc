# A production installation beside the resources in deploy/operators. Copy it, and change the names to yours.
production: true
publicUrl: https://qbash.example.com

image:
  prefix: images.example.com/qbash

keys:
  existingSecret: qbash-keys

defaults:
  replicas: 2

taskRunner:
  resources:
    requests: { cpu: "1", memory: 2Gi }
  autoscaling:
    mode: keda
    minReplicas: 2

ingress:
  enabled: true
  tlsSecret: qbash-tls

postgres:
  host: qbash-db-rw
  ca: { secret: qbash-db-ca }
  databases:
    registry: { secret: qbash-db-registry }
    memory: { secret: qbash-db-memory }
    token: { secret: qbash-db-token }

redis:
  host: redis.example.com
  password: { secret: qbash-redis }

kafka:
  bootstrapServers: [qbash-events-kafka-bootstrap:9093]
  ca: { secret: qbash-events-cluster-ca-cert }
  sasl:
    secrets: { gateway: qbash-gateway, registry: qbash-registry, taskRunner: qbash-task-runner, memory: qbash-memory }

monitoring:
  podMonitor: true
  alertRules: true
  dashboard: true
