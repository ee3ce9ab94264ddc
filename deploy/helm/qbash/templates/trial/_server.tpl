{{/* One of the trial's servers: (list $ NAME DETAILS). */}}
{{- define "qbash.trialServer" -}}
{{- $root := first . }}{{ $name := index . 1 }}{{ $details := last . }}
{{- $component := list $root $name }}
{{- $values := get $root.Values.trial $name }}
{{- with get (include "qbash.trialServers" $root | fromYaml) $name }}
apiVersion: v1
kind: Service
metadata: {{- include "qbash.metadata" $component | nindent 2 }}
spec:
  selector: {{- include "qbash.selector" $component | nindent 4 }}
  ports:
    - { name: {{ $name }}, port: {{ . }} }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "qbash.metadata" $component | nindent 2 }}
spec:
  serviceName: {{ include "qbash.name" $component }}
  replicas: 1
  selector:
    matchLabels: {{- include "qbash.selector" $component | nindent 6 }}
  template:
    metadata:
      # Without the version, so that an upgrade of qbash does not restart its servers.
      labels: {{- include "qbash.selector" $component | nindent 8 }}
    spec:
      {{- include "qbash.podBasics" $root | nindent 6 }}
      securityContext:
        {{- include "qbash.podSecurity" $root | nindent 8 }}
        runAsUser: {{ $details.user }}
        runAsGroup: {{ $details.user }}
        fsGroup: {{ $details.user }}
      containers:
        - name: {{ $name }}
          image: {{ quote $values.image }}
          command: {{ toJson $details.command }}
          env:
            {{- range $details.keys }}
            - name: {{ . }}
              valueFrom: {{ include "qbash.key" (list $root .) }}
            {{- end }}
            {{- range $variable, $value := $details.env }}
            - { name: {{ $variable }}, value: {{ quote $value }} }
            {{- end }}
          ports:
            - { name: {{ $name }}, containerPort: {{ . }} }
          readinessProbe:
            tcpSocket: { port: {{ $name }} }
            periodSeconds: 2
          resources: {{- toYaml $values.resources | nindent 12 }}
          securityContext: {{- include "qbash.containerSecurity" $root | nindent 12 }}
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
            {{- with $details.data }}
            - { name: data, mountPath: {{ . }} }
            {{- end }}
      volumes:
        - { name: scratch, emptyDir: {} }
  {{- if $details.data }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $root.Values.trial.storageClassName }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: { storage: {{ $values.storage }} }
  {{- end }}
{{- end }}
{{- end }}
