# Servers outside the chart, under the names in its production.yaml. ProductionServers makes their Secrets.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: { name: qbash-db-rw, labels: &postgres { server: postgres } }
    spec:
      securityContext: &user { runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: { type: RuntimeDefault } }
      volumes: &volumes
        - { name: start, configMap: { name: start } }
        - { name: tls, secret: { secretName: qbash-tls, defaultMode: 0440 } }
        - { name: data, emptyDir: {} }
      containers:
        - name: postgres
          image: localhost/qbash-stand-in/postgres:test
          securityContext: &confined { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts: &mounts
            - { name: start, mountPath: /start }
            - { name: tls, mountPath: /tls }
            - { name: data, mountPath: /var/lib/postgresql }
            - { name: data, mountPath: /var/lib/kafka/data }
          command:
            - sh
            - -c
            - |
              printf 'local all all trust\nhostssl all all all scram-sha-256\n' >/tmp/hba
              exec sh /start/start-postgres -c hba_file=/tmp/hba -c ssl=on -c ssl_cert_file=/tls/tls.crt -c ssl_key_file=/tls/tls.key
          env:
            - { name: PGHOST, value: /tmp }
            - { name: PGUSER, value: postgres }
            - { name: POSTGRES_PASSWORD, valueFrom: &password { secretKeyRef: { name: qbash-redis, key: password } } }
            - { name: REGISTRY_DATABASE_PASSWORD, valueFrom: *password }
            - { name: MEMORY_DATABASE_PASSWORD, valueFrom: *password }
            - { name: TOKEN_DATABASE_PASSWORD, valueFrom: *password }
          readinessProbe: { tcpSocket: { port: 5432 }, periodSeconds: 1 }
  - apiVersion: v1
    kind: Service
    metadata: { name: qbash-db-rw }
    spec: { selector: *postgres, ports: [{ port: 5432 }] }

  - apiVersion: v1
    kind: Pod
    metadata: { name: qbash-redis, labels: &redis { server: redis } }
    spec:
      securityContext: *user
      volumes: *volumes
      containers:
        - name: redis
          image: localhost/qbash-stand-in/redis:test
          securityContext: *confined
          volumeMounts: *mounts
          command:
            - sh
            - -c
            - >-
              exec redis-server --save '' --requirepass "$PASSWORD" --port 0 --tls-port 6379 --tls-auth-clients no
              --tls-cert-file /tls/tls.crt --tls-key-file /tls/tls.key
          env: [{ name: PASSWORD, valueFrom: *password }]
          readinessProbe: { tcpSocket: { port: 6379 }, periodSeconds: 1 }
  - apiVersion: v1
    kind: Service
    metadata: { name: qbash-redis }
    spec: { selector: *redis, ports: [{ port: 6379 }] }

  - apiVersion: v1
    kind: Pod
    metadata: { name: kafka, labels: &kafka { server: kafka } }
    spec:
      securityContext: *user
      volumes: *volumes
      containers:
        - name: kafka
          image: localhost/qbash-stand-in/kafka:test
          securityContext: *confined
          volumeMounts: *mounts
          command: [sh, /start/start-kafka]
          env:
            - { name: BROKER_HOST, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
            # The test sets things up through the plain port, which the chart is not told of.
            - name: BROKER_SETTINGS
              value: |
                listeners=PLAINTEXT://:9092,SASL_SSL://:9093,CONTROLLER://127.0.0.1:9094
                advertised.listeners=PLAINTEXT://$(BROKER_HOST):9092,SASL_SSL://qbash-events-kafka-bootstrap:9093
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
                controller.quorum.voters=1@127.0.0.1:9094
                auto.create.topics.enable=false
                ssl.keystore.type=PEM
                ssl.keystore.location=/tls/both.pem
                sasl.enabled.mechanisms=SCRAM-SHA-512
                listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:ANONYMOUS
          readinessProbe: { tcpSocket: { port: 9092 }, periodSeconds: 1 }
  - apiVersion: v1
    kind: Service
    metadata: { name: qbash-events-kafka-bootstrap }
    spec: { selector: *kafka, ports: [{ name: plain, port: 9092 }, { name: tls, port: 9093 }] }
