{{/* Helpers that are about one component take (list $ NAME). */}}

{{- define "qbash.prefix" -}}
{{ ternary .Release.Name (print .Release.Name "-qbash") (contains "qbash" .Release.Name) | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "qbash.name" -}}
{{ include "qbash.prefix" (first .) }}-{{ last . }}
{{- end }}

{{- define "qbash.selector" -}}
app.kubernetes.io/name: qbash
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "qbash.labels" -}}
{{ include "qbash.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "qbash.metadata" -}}
name: {{ include "qbash.name" . }}
namespace: {{ (first .).Release.Namespace }}
labels: {{- include "qbash.labels" . | nindent 2 }}
{{- end }}

{{/* Where other services, probes and Prometheus reach a service. */}}
{{- define "qbash.internalName" -}}
{{ include "qbash.name" . }}{{ if eq (last .) "gateway" }}-internal{{ end }}
{{- end }}

{{- define "qbash.publicHost" -}}
{{ (urlParse .Values.publicUrl).hostname }}
{{- end }}

{{/* By name: its entry in files/services.yaml, with `callers` and its values over the defaults. */}}
{{- define "qbash.services" -}}
{{- $services := .Files.Get "files/services.yaml" | fromYaml }}
{{- range $name, $service := $services }}
  {{- $callers := list }}
  {{- range $other, $entry := $services }}
    {{- if has $name $entry.calls }}{{ $callers = append $callers $other }}{{ end }}
  {{- end }}
  {{- $own := deepCopy (get $.Values $service.values | default dict) }}
  {{- $_ := mergeOverwrite $service (deepCopy $.Values.defaults) $own (dict "name" $name "callers" $callers) }}
{{- end }}
{{- toYaml $services }}
{{- end }}

{{/* The servers that the chart runs itself, each with its port. */}}
{{- define "qbash.trialServers" -}}
{{ if not .Values.postgres.host }}postgres: 5432{{ end }}
{{ if not .Values.redis.host }}redis: 6379{{ end }}
{{ if not .Values.kafka.bootstrapServers }}kafka: 9092{{ end }}
{{- end }}

{{- define "qbash.keysSecret" -}}
{{ .Values.keys.existingSecret | default (include "qbash.name" (list . "keys")) }}
{{- end }}

{{/* A variable's source: (list $ KEY) for one of the installation's keys. */}}
{{- define "qbash.key" -}}
{ secretKeyRef: { name: {{ include "qbash.keysSecret" (first .) | quote }}, key: {{ last . }} } }
{{- end }}

{{/* With the next, Kubernetes' restricted profile. */}}
{{- define "qbash.podSecurity" -}}
runAsNonRoot: true
seccompProfile: { type: RuntimeDefault }
fsGroupChangePolicy: OnRootMismatch
{{- end }}

{{- define "qbash.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
{{- end }}

{{/* What every pod has, or is without. */}}
{{- define "qbash.podBasics" -}}
automountServiceAccountToken: false
{{- /* Variables such as QBASH_GATEWAY_PORT would pass for settings. */}}
enableServiceLinks: false
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . }}
  {{- end }}
{{- end }}
{{- end }}
