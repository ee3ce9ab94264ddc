# These values give a trial. production.yaml, beside this file, is where a real installation starts from.

# Refuses the trial's servers and generated keys, and has each service refuse unsafe settings.
production: false
# Names of production checks to let pass, such as those for TLS where a service mesh encrypts.
acceptedRisks: []

# Where people and clients reach qbash. The Ingress and the HTTPRoute take their host from it.
publicUrl: http://localhost:8080

# Runs none of the five services, as for a restore.
stopped: false

image:
  # The images are PREFIX/gateway, PREFIX/registry and so on, as `./qbash images` names them.
  prefix: qbash
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

keys:
  # A Secret made from the output of deploy/new-keys. Without one the chart makes keys, and keeps them for good.
  existingSecret: ""

# What all five services start from. Each can override any of it under its own key.
defaults:
  replicas: 1
  javaOptions: []
  # Variables, as docs/settings.md lists them: text, or {secretKeyRef: {name: ..., key: ...}}.
  settings: {}
  # Rules to add to its network policy, for something private that it must reach.
  egress: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  serviceAccountName: ""
  priorityClassName: ""
  # Not gVisor for the task runner or for hosting: it has no Landlock, so they would refuse all work.
  runtimeClassName: ""
  # Replicas spread over these labels of nodes, where they can.
  spreadOver: [topology.kubernetes.io/zone, kubernetes.io/hostname]
  # Set these to null where the cluster assigns them, as OpenShift does.
  user: { runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001 }
  volumes: []
  volumeMounts: []

gateway:
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 1Gi }
  # The share of the memory limit that goes to the Java heap.
  heapPercent: 55
  # Of /tmp, the one place that a service writes to.
  scratchSize: 1Gi
  # How long work in hand may go on once a pod is told to stop.
  drainSeconds: 60

registry:
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 1536Mi }
  heapPercent: 55
  scratchSize: 1Gi
  drainSeconds: 20

token:
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 1536Mi }
  heapPercent: 55
  scratchSize: 1Gi
  drainSeconds: 60

memory:
  resources:
    requests: { cpu: 100m, memory: 768Mi }
    limits: { memory: 2Gi }
  # The rest is for the embedding model, and for the process that reads PDF and Office files.
  heapPercent: 40
  # Imports, downloads and the git repositories that folders follow.
  scratchSize: 5Gi
  drainSeconds: 20

taskRunner:
  # How many runs one runner executes at once for anyone. Half as many again are reserved for members who hold few.
  slots: 8
  resources:
    requests: { cpu: 250m, memory: 768Mi }
    # A run may take 512 MiB or its task's memory_mb, though most take about 20. The runner fits its runs into this limit.
    limits: { memory: 8Gi }
  heapPercent: 12
  # Installed packages may take 4 GiB, and each run's files 256 MiB.
  scratchSize: 10Gi
  # A run's default time limit. A longer run is handed back, as if its runner had died.
  drainSeconds: 900
  # A Python package index, or none. One with credentials goes in settings.QBASH_PACKAGES_INDEX as well.
  packageIndex: ""
  # The same for an npm registry, and settings.QBASH_PACKAGES_NPM_REGISTRY. Hosted servers use both.
  npmRegistry: ""
  autoscaling:
    # none; keda, on due and running runs; or hpa, on processor use.
    mode: none
    # With keda, this may be 0.
    minReplicas: 1
    maxReplicas: 10
    # How long demand must stay lower before a runner goes.
    scaleInSeconds: 300
    keda:
      # Where KEDA's operator runs, for the registry's network policy.
      namespace: keda
      # How often it looks for work while there is no runner.
      pollSeconds: 5
    hpa:
      cpuPercent: 200

# Runs the stdio servers of accounts, on the task runner's image. With no replicas, none is hosted.
hosting:
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    # A server may take 512 MiB or its account's memory_mb, and most take under 100.
    limits: { memory: 6Gi }
  heapPercent: 12
  # Installed packages may take 4 GiB, and each server's files 512 MiB.
  scratchSize: 10Gi
  drainSeconds: 60

# The directories that administrators may lend to hosted servers. Mount them with hosting.volumes and hosting.volumeMounts.
hostingDirectories: []

# For a network whose way out is a proxy. One with a password goes in defaults.settings.HTTPS_PROXY and HTTP_PROXY as well.
proxy:
  # Such as http://proxy.corp.example:3128.
  url: ""
  # Hosts, domains and ranges that are reached directly.
  exceptions: []

# A Secret with your own certificate authorities, in PEM, to trust besides the public ones.
trustedCertificates: { secret: "", key: ca.crt }

# Private ranges that connectors may reach, such as 10.20.0.0/16. Each is opened in the token service's network policy.
allowedRanges: []

# The memory service's image holds the default model. With another, or an address, it may reach the outside.
embeddings:
  model: ""
  url: ""

service:
  type: ClusterIP
  port: 8080
  nodePort: null
  annotations: {}

ingress:
  enabled: false
  className: ""
  annotations: {}
  # A Secret with the certificate for publicUrl's host.
  tlsSecret: ""

httpRoute:
  enabled: false
  parentRefs: []

# How many proxies in front add to X-Forwarded-For. By default 1 with an Ingress or an HTTPRoute, and otherwise 0.
trustedProxies: null

postgres:
  # Without a host, the chart runs one for a trial.
  host: ""
  port: 5432
  tls: true
  # The certificate authority, in PEM, if it is not a public one.
  ca: { secret: "", key: ca.crt }
  # By service: its database, and a Secret with the keys `username` and `password`.
  databases:
    registry: { name: registry, secret: "" }
    memory: { name: memory, secret: "" }
    token: { name: token, secret: "" }

redis:
  # Without a host, the chart runs one for a trial.
  host: ""
  port: 6379
  tls: true
  ca: { secret: "", key: ca.crt }
  password: { secret: "", key: password }

kafka:
  # Such as [broker-1:9093, broker-2:9093]. Without any, the chart runs one for a trial.
  bootstrapServers: []
  tls: true
  ca: { secret: "", key: ca.crt }
  sasl:
    # Or "" for none.
    mechanism: SCRAM-SHA-512
    # By service: a Secret with the key `sasl.jaas.config`, as Strimzi makes for a KafkaUser.
    secrets: { gateway: "", registry: "", taskRunner: "", memory: "" }

# One node each, without TLS.
trial:
  storageClassName: ""
  postgres:
    image: pgvector/pgvector:pg18
    storage: 8Gi
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 1Gi }
  redis:
    image: redis:8
    resources:
      requests: { cpu: 20m, memory: 32Mi }
      limits: { memory: 256Mi }
  kafka:
    image: apache/kafka:4.3.1
    storage: 8Gi
    resources:
      requests: { cpu: 100m, memory: 512Mi }
      limits: { memory: 1Gi }

networkPolicy:
  enabled: true
  # Who may call the public port. Empty is anyone.
  clients: []
  # Who may read metrics.
  monitors:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  dns:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: kube-system }
  # Where your own Postgres, Redis, Kafka, proxy, package index and trace collector are. Only their ports are opened.
  servers:
    - namespaceSelector: {}
    - ipBlock: { cidr: 10.0.0.0/8 }
    - ipBlock: { cidr: 172.16.0.0/12 }
    - ipBlock: { cidr: 192.168.0.0/16 }

tracing:
  # OTLP over HTTP, such as http://collector.monitoring:4318.
  endpoint: ""
  sampleRatio: 1

monitoring:
  # These two need the Prometheus Operator.
  podMonitor: false
  alertRules: false
  # A ConfigMap that Grafana's sidecar picks up.
  dashboard: false
  # On all three, for whatever selects them.
  labels: {}
