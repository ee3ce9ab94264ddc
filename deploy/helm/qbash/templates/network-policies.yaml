{{- define "qbash.peer" -}}
- podSelector:
    matchLabels: {{- include "qbash.selector" . | nindent 6 }}
{{- end }}

{{/* Public addresses only: not the cluster, its network or a cloud's metadata service. */}}
{{- define "qbash.outside" -}}
- ipBlock:
    cidr: 0.0.0.0/0
    except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
- ipBlock:
    cidr: 2000::/3
{{- end }}

{{- define "qbash.portOf" -}}
{{- $url := urlParse . }}
{{- regexFind ":\\d+$" $url.host | trimPrefix ":" | default (ternary "443" "80" (eq $url.scheme "https")) }}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $services := include "qbash.services" . | fromYaml }}
{{- $trial := include "qbash.trialServers" . | fromYaml }}
{{- $brokerPorts := list }}
{{- range .Values.kafka.bootstrapServers }}{{ $brokerPorts = append $brokerPorts (splitList ":" . | last) }}{{ end }}
{{- $serverPorts := dict "postgres" (list .Values.postgres.port) "redis" (list .Values.redis.port) "kafka" (uniq $brokerPorts) }}
{{- /* What a service fetches from the outside, if anything. The token service may reach all of it. */}}
{{- $indexes := list }}
{{- range without (list .Values.taskRunner.packageIndex .Values.taskRunner.npmRegistry) "none" }}
  {{- $indexes = append $indexes (. | default "https://default") }}
{{- end }}
{{- $fetches := dict "task-runner" (uniq $indexes) "hosting" (uniq $indexes) }}
{{- if or .Values.embeddings.url (not (has .Values.embeddings.model (list "" "none"))) }}
  {{- $_ := set $fetches "memory" (list (.Values.embeddings.url | default "https://default")) }}
{{- end }}

{{- range $name, $service := $services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "qbash.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "qbash.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: 9000 }]
      from:
        {{- range .callers }}{{ include "qbash.peer" (list $ .) | nindent 8 }}{{ end }}
        {{- with $policy.monitors }}{{ toYaml . | nindent 8 }}{{ end }}
        {{- if and (eq $name "registry") (eq $.Values.taskRunner.autoscaling.mode "keda") }}
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ $.Values.taskRunner.autoscaling.keda.namespace }} }
        {{- end }}
    {{- if eq $name "gateway" }}
    - ports: [{ port: 8080 }]
      {{- with $policy.clients }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
  egress:
    {{- /* OpenShift's DNS pods listen on the second. */}}
    - ports: [{ port: 53, protocol: UDP }, { port: 53 }, { port: 5353, protocol: UDP }, { port: 5353 }]
      to: {{ toJson $policy.dns }}
    - ports: [{ port: 9000 }]
      to: {{- range .calls }}{{ include "qbash.peer" (list $ .) | nindent 8 }}{{ end }}
    {{- range .servers }}
    {{- if hasKey $trial . }}
    - ports: [{ port: {{ get $trial . }} }]
      to: {{- include "qbash.peer" (list $ .) | nindent 8 }}
    {{- else }}
    - ports:
        {{- range get $serverPorts . }}
        - port: {{ . }}
        {{- end }}
      to: {{ toJson $policy.servers }}
    {{- end }}
    {{- end }}
    {{- with $.Values.tracing.endpoint }}
    - ports: [{ port: {{ include "qbash.portOf" . }} }]
      to: {{ toJson $policy.servers }}
    {{- end }}
    {{- range get $fetches $name | default list }}
    - ports: [{ port: {{ include "qbash.portOf" . }} }]
      to:
        {{- include "qbash.outside" $ | nindent 8 }}
        {{- if ne . "https://default" }}{{ toYaml $policy.servers | nindent 8 }}{{ end }}
    {{- end }}
    {{- if and $.Values.proxy.url (or (get $fetches $name) (eq $name "token")) }}
    - ports: [{ port: {{ include "qbash.portOf" $.Values.proxy.url }} }]
      to:
        {{- toYaml $policy.servers | nindent 8 }}
        {{- include "qbash.outside" $ | nindent 8 }}
    {{- end }}
    {{- if eq $name "token" }}
    - to:
        {{- include "qbash.outside" $ | nindent 8 }}
        {{- range $.Values.allowedRanges }}
        - ipBlock: { cidr: {{ quote . }} }
        {{- end }}
    {{- end }}
    {{- with .egress }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}

{{- range $server, $port := $trial }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "qbash.metadata" (list $ $server) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "qbash.selector" (list $ $server) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: {{ $port }} }]
      from:
        {{- range $name, $service := $services }}
        {{- if has $server .servers }}{{ include "qbash.peer" (list $ $name) | nindent 8 }}{{ end }}
        {{- end }}
{{- end }}
{{- end }}
