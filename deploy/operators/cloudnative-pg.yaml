# Postgres for production.yaml, by CloudNativePG 1.26 or later. First make a Secret for each role:
#
#   for service in registry memory token; do
#     kubectl create secret generic qbash-db-$service --type kubernetes.io/basic-auth \
#       --from-literal username=$service --from-literal password="$(openssl rand -hex 24)"
#   done
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: qbash-db
spec:
  instances: 3
  # One of the project's own catalogs, which you apply first. Its "standard" images have pgvector.
  imageCatalogRef: { apiGroup: postgresql.cnpg.io, kind: ClusterImageCatalog, name: postgresql-standard-trixie, major: 18 }
  storage:
    size: 100Gi
  postgresql:
    # So that a failover loses nothing that qbash has acknowledged.
    synchronous: { method: any, number: 1 }
    parameters:
      # Each replica of the three services takes up to 20.
      max_connections: "300"
      # The details of a failed statement would put what users stored into the log.
      log_error_verbosity: terse
  managed:
    roles:
      - { name: registry, login: true, passwordSecret: { name: qbash-db-registry } }
      - { name: memory, login: true, passwordSecret: { name: qbash-db-memory } }
      - { name: token, login: true, passwordSecret: { name: qbash-db-token } }
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: qbash-registry
spec: { cluster: { name: qbash-db }, name: registry, owner: registry }
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: qbash-memory
spec: { cluster: { name: qbash-db }, name: memory, owner: memory, extensions: [{ name: vector }] }
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: qbash-token
spec: { cluster: { name: qbash-db }, name: token, owner: token }
