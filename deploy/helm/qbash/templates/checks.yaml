{{- /* Renders nothing. The services check their own settings; this checks what only the chart knows. */}}
{{- if .Values.production }}
  {{- $missing := list }}
  {{- if not .Values.keys.existingSecret }}{{ $missing = append $missing "keys.existingSecret" }}{{ end }}
  {{- if not .Values.postgres.host }}{{ $missing = append $missing "postgres.host" }}{{ end }}
  {{- if not .Values.redis.host }}{{ $missing = append $missing "redis.host" }}{{ end }}
  {{- if not .Values.kafka.bootstrapServers }}{{ $missing = append $missing "kafka.bootstrapServers" }}{{ end }}
  {{- with $missing }}
    {{- fail (printf "Production needs servers and keys of your own. Set %s." (join ", " .)) }}
  {{- end }}
{{- end }}
{{- if and (or .Values.ingress.enabled .Values.httpRoute.enabled) (eq (include "qbash.publicHost" .) "localhost") }}
  {{- fail "An Ingress or an HTTPRoute takes its host from publicUrl. Set that." }}
{{- end }}
{{- with .Values.taskRunner.autoscaling }}
  {{- if gt (int .minReplicas) (int .maxReplicas) }}{{ fail "taskRunner.autoscaling.minReplicas is above maxReplicas." }}{{ end }}
{{- end }}
