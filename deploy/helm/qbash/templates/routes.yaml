{{- $gateway := include "qbash.name" (list $ "gateway") }}
{{- $host := include "qbash.publicHost" . | quote }}
{{- with .Values.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "qbash.metadata" (list $ "gateway") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- with .tlsSecret }}
  tls:
    - hosts: [{{ $host }}]
      secretName: {{ . }}
  {{- end }}
  rules:
    - host: {{ $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $gateway }}, port: { name: http } }
{{- end }}
{{- end }}
{{- if .Values.httpRoute.enabled }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {{- include "qbash.metadata" (list $ "gateway") | nindent 2 }}
spec:
  parentRefs: {{ toJson .Values.httpRoute.parentRefs }}
  hostnames: [{{ $host }}]
  rules:
    - backendRefs:
        - { name: {{ $gateway }}, port: {{ .Values.service.port }} }
      # None: a stream stays open for as long as its client.
      timeouts: { request: 0s }
{{- end }}
