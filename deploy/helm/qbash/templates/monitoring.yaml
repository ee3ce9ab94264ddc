{{- define "qbash.monitoringMetadata" -}}
name: {{ include "qbash.prefix" (first .) }}
namespace: {{ (first .).Release.Namespace }}
labels: {{- merge (include "qbash.labels" (list (first .) "monitoring") | fromYaml) (first .).Values.monitoring.labels (last .) | toYaml | nindent 2 }}
{{- end }}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "qbash.monitoringMetadata" (list $ dict) | nindent 2 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: qbash
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  podMetricsEndpoints:
    - { port: internal, path: /q/metrics }
{{- end }}
{{- if .Values.monitoring.alertRules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "qbash.monitoringMetadata" (list $ dict) | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "qbash.monitoringMetadata" (list $ (dict "grafana_dashboard" "1")) | nindent 2 }}
data:
  qbash.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
