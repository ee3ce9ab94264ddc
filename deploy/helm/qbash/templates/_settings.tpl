{{/* Each of these takes (list $ SERVICE), and gives variables by name: text, or a source. */}}

{{- define "qbash.env" -}}
{{- $root := first . }}{{ $service := last . }}
{{- $settings := dict }}
{{- range $part := concat (list "common" $service.name) $service.servers }}
  {{- $_ := merge $settings (include (print "qbash.settings." $part) $ | fromYaml) }}
{{- end }}
{{- range $name, $value := $service.settings }}{{ $_ := set $settings $name $value }}{{ end }}
{{- range $name, $value := $settings }}
- name: {{ $name }}
  {{- if kindIs "map" $value }}
  valueFrom: {{ toJson $value }}
  {{- else }}
  {{- /* Helm would print a large number as 1e+06, and Kubernetes would expand $(NAME). */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | replace "$" "$$" | quote }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "qbash.settings.common" -}}
{{- $root := first . }}{{ $service := last . }}
{{- $services := include "qbash.services" $root | fromYaml }}
QBASH_PUBLIC_URL: {{ $root.Values.publicUrl | quote }}
QBASH_PRODUCTION_CHECKS: {{ $root.Values.production }}
QBASH_{{ ternary "RUNNER" "SHUTDOWN" (eq $service.name "task-runner") }}_DRAIN_TIME: {{ $service.drainSeconds }}s
{{- with $root.Values.acceptedRisks }}
QBASH_PRODUCTION_ACCEPTED: {{ join "," . | quote }}
{{- end }}
{{- with $root.Values.tracing.endpoint }}
QBASH_TRACING_ENDPOINT: {{ quote . }}
QBASH_TRACING_SAMPLE_RATIO: {{ $root.Values.tracing.sampleRatio }}
{{- end }}
{{- with $root.Values.proxy.url }}
HTTPS_PROXY: {{ quote . }}
HTTP_PROXY: {{ quote . }}
NO_PROXY: {{ join "," $root.Values.proxy.exceptions | quote }}
{{- end }}
{{- if $root.Values.trustedCertificates.secret }}
QBASH_OUTBOUND_TRUSTED_CERTIFICATES: /etc/qbash/outbound/ca.crt
{{- end }}
{{- range $service.calls }}
QBASH_SERVICES_URLS_{{ (get $services .).party | upper }}: http://{{ include "qbash.internalName" (list $root .) }}:9000
{{- end }}
{{- $parties := $service.alsoTrusts | default list }}
{{- range concat $service.calls $service.callers | uniq }}{{ $parties = append $parties (get $services .).party }}{{ end }}
{{- range $parties }}
QBASH_SERVICES_KEYS_{{ upper . }}: {{ include "qbash.key" (list $root (list . $service.party | sortAlpha | join "_" | upper | printf "%s_KEY")) }}
{{- end }}
{{- end }}

{{- define "qbash.settings.gateway" -}}
{{- $values := (first .).Values }}
{{- $proxied := or $values.ingress.enabled $values.httpRoute.enabled }}
QBASH_GATEWAY_TRUSTED_PROXIES: {{ ternary (ternary 1 0 $proxied) $values.trustedProxies (kindIs "invalid" $values.trustedProxies) }}
{{- end }}

{{- define "qbash.settings.registry" -}}
{{ include "qbash.lentDirectories" (first .) }}
{{- end }}

{{- define "qbash.settings.task-runner" -}}
{{- $runner := (first .).Values.taskRunner }}
QBASH_RUNNER_SLOTS: {{ $runner.slots }}
{{ include "qbash.packageSources" (first .) }}
{{- end }}

{{- define "qbash.settings.hosting" -}}
QBASH_RUNNER_SLOTS: 0
MP_MESSAGING_INCOMING_RUN_REQUESTS_ENABLED: false
{{ include "qbash.packageSources" (first .) }}
{{ include "qbash.lentDirectories" (first .) }}
{{- end }}

{{- define "qbash.packageSources" -}}
{{- range $name, $source := dict "INDEX" .Values.taskRunner.packageIndex "NPM_REGISTRY" .Values.taskRunner.npmRegistry }}
{{- with $source }}
QBASH_PACKAGES_{{ $name }}: {{ ternary "off" . (eq . "none") | quote }}
{{- end }}
{{- end }}
{{- end }}

{{- define "qbash.lentDirectories" -}}
{{- with .Values.hostingDirectories }}
QBASH_HOSTING_DIRECTORIES: {{ join "," . | quote }}
{{- end }}
{{- end }}

{{- define "qbash.settings.memory" -}}
{{- $embeddings := (first .).Values.embeddings }}
{{- with $embeddings.model }}
QBASH_EMBEDDINGS_MODEL: {{ quote . }}
QBASH_EMBEDDINGS_CACHE: /tmp/models
{{- end }}
{{- with $embeddings.url }}
QBASH_EMBEDDINGS_URL: {{ quote . }}
{{- end }}
{{- end }}

{{- define "qbash.settings.token" -}}
{{- $root := first . }}
QBASH_ENCRYPTION_KEYS:
  secretKeyRef:
    name: {{ $root.Values.keys.existingSecret | default (include "qbash.name" (list $root "encryption")) | quote }}
    key: ENCRYPTION_KEYS
{{- with $root.Values.allowedRanges }}
QBASH_OUTBOUND_ALLOWED_RANGES: {{ join "," . | quote }}
{{- end }}
{{- end }}

{{- define "qbash.settings.postgres" -}}
{{- $root := first . }}{{ $name := (last .).name }}{{ $postgres := $root.Values.postgres }}
{{- if $postgres.host }}
{{- $database := get $postgres.databases $name }}
{{- $secret := required (printf "postgres.databases.%s.secret must name a Secret with a username and a password" $name) $database.secret }}
{{- $trust := ternary "sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory" "sslrootcert=/etc/qbash/postgres/ca.crt" (empty $postgres.ca.secret) }}
QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://{{ $postgres.host }}:{{ $postgres.port }}/{{ $database.name }}{{ if $postgres.tls }}?sslmode=verify-full&{{ $trust }}{{ end }}
QUARKUS_DATASOURCE_USERNAME: { secretKeyRef: { name: {{ quote $secret }}, key: username } }
QUARKUS_DATASOURCE_PASSWORD: { secretKeyRef: { name: {{ quote $secret }}, key: password } }
{{- else }}
QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://{{ include "qbash.name" (list $root "postgres") }}/{{ $name }}
QUARKUS_DATASOURCE_USERNAME: {{ $name }}
QUARKUS_DATASOURCE_PASSWORD: {{ include "qbash.key" (list $root (print (upper $name) "_DATABASE_PASSWORD")) }}
{{- end }}
QUARKUS_DATASOURCE_JDBC_MAX_SIZE: 20
{{- end }}

{{- define "qbash.settings.redis" -}}
{{- $root := first . }}{{ $redis := $root.Values.redis }}
{{- if $redis.host }}
QUARKUS_REDIS_HOSTS: {{ ternary "rediss" "redis" $redis.tls }}://{{ $redis.host }}:{{ $redis.port }}
{{- with $redis.password.secret }}
QUARKUS_REDIS_PASSWORD: { secretKeyRef: { name: {{ quote . }}, key: {{ quote $redis.password.key }} } }
{{- end }}
{{- if $redis.ca.secret }}
QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM: true
QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM_CERTS: /etc/qbash/redis/ca.crt
{{- end }}
{{- else }}
QUARKUS_REDIS_HOSTS: redis://{{ include "qbash.name" (list $root "redis") }}:6379
QUARKUS_REDIS_PASSWORD: {{ include "qbash.key" (list $root "REDIS_PASSWORD") }}
{{- end }}
{{- end }}

{{- define "qbash.settings.kafka" -}}
{{- $root := first . }}{{ $key := ternary "taskRunner" (last .).values (hasKey (last .) "like") }}{{ $kafka := $root.Values.kafka }}
{{- if $kafka.bootstrapServers }}
KAFKA_BOOTSTRAP_SERVERS: {{ join "," $kafka.bootstrapServers | quote }}
KAFKA_SECURITY_PROTOCOL: {{ if $kafka.sasl.mechanism }}SASL_{{ end }}{{ ternary "SSL" "PLAINTEXT" $kafka.tls }}
{{- with $kafka.sasl.mechanism }}
{{- $secret := required (printf "kafka.sasl.secrets.%s must name a Secret with sasl.jaas.config" $key) (get $kafka.sasl.secrets $key) }}
KAFKA_SASL_MECHANISM: {{ . }}
KAFKA_SASL_JAAS_CONFIG: { secretKeyRef: { name: {{ quote $secret }}, key: sasl.jaas.config } }
{{- end }}
{{- if $kafka.ca.secret }}
KAFKA_SSL_TRUSTSTORE_TYPE: PEM
KAFKA_SSL_TRUSTSTORE_LOCATION: /etc/qbash/kafka/ca.crt
{{- end }}
{{- else }}
KAFKA_BOOTSTRAP_SERVERS: {{ include "qbash.name" (list $root "kafka") }}:9092
{{- end }}
{{- end }}
