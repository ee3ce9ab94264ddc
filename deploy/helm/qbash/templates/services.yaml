apiVersion: v1
kind: Service
metadata:
  {{- include "qbash.metadata" (list $ "gateway") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "qbash.selector" (list $ "gateway") | nindent 4 }}
  ports:
    - name: http
      port: {{ .Values.service.port }}
      targetPort: public
      {{- with .Values.service.nodePort }}
      nodePort: {{ . }}
      {{- end }}
{{- range $name, $_ := include "qbash.services" . | fromYaml }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "qbash.internalName" (list $ $name) }}
  namespace: {{ $.Release.Namespace }}
  labels: {{- include "qbash.labels" (list $ $name) | nindent 4 }}
spec:
  selector: {{- include "qbash.selector" (list $ $name) | nindent 4 }}
  ports:
    - { name: http, port: 9000, targetPort: internal }
{{- end }}
