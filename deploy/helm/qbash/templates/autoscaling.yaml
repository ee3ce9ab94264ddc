{{- define "qbash.scalingBehavior" -}}
scaleDown:
  stabilizationWindowSeconds: {{ .scaleInSeconds }}
{{- end }}

{{- $runner := list $ "task-runner" }}
{{- with .Values.taskRunner.autoscaling }}
{{- if $.Values.stopped }}
{{- else if eq .mode "keda" }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {{- include "qbash.metadata" $runner | nindent 2 }}
spec:
  secretTargetRef:
    - { parameter: apiKey, name: {{ include "qbash.keysSecret" $ | quote }}, key: AUTOSCALER_REGISTRY_KEY }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "qbash.metadata" $runner | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "qbash.name" $runner }}
  minReplicaCount: {{ .minReplicas }}
  maxReplicaCount: {{ .maxReplicas }}
  {{- if not .minReplicas }}
  pollingInterval: {{ .keda.pollSeconds }}
  cooldownPeriod: {{ .scaleInSeconds }}
  {{- end }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{- include "qbash.scalingBehavior" . | nindent 8 }}
  # Not Kafka's lag: runners acknowledge a request at once, so that stays near zero while they are full.
  triggers:
    - type: metrics-api
      metricType: AverageValue
      metadata:
        url: http://{{ include "qbash.name" (list $ "registry") }}.{{ $.Release.Namespace }}.svc:9000/internal/runner-demand
        valueLocation: slots_wanted
        targetValue: {{ quote $.Values.taskRunner.slots }}
        authMode: apiKey
        method: header
        keyParamName: Qbash-Service-Key
      authenticationRef:
        name: {{ include "qbash.name" $runner }}
{{- else if eq .mode "hpa" }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "qbash.metadata" $runner | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "qbash.name" $runner }} }
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  behavior: {{- include "qbash.scalingBehavior" . | nindent 4 }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .hpa.cpuPercent }} }
{{- end }}
{{- end }}
