{{- /* Long enough for every node and proxy to learn that the pod is going, before it stops listening. */}}
{{- $leavingSeconds := 5 }}
{{- range $name, $service := include "qbash.services" . | fromYaml }}
{{- $component := list $ $name }}
{{- $autoscaled := and (eq $name "task-runner") (ne $.Values.taskRunner.autoscaling.mode "none") }}
{{- $authorities := dict }}
{{- if $.Values.trustedCertificates.secret }}{{ $_ := set $authorities "outbound" $.Values.trustedCertificates }}{{ end }}
{{- range .servers }}
  {{- $ca := (get $.Values .).ca }}
  {{- if $ca.secret }}{{ $_ := set $authorities . $ca }}{{ end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "qbash.metadata" $component | nindent 2 }}
spec:
  {{- if $.Values.stopped }}
  replicas: 0
  {{- else if not $autoscaled }}
  replicas: {{ .replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "qbash.selector" $component | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "qbash.labels" $component | fromYaml) .podLabels | toYaml | nindent 8 }}
      {{- with .podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "qbash.podBasics" $ | nindent 6 }}
      securityContext:
        {{- include "qbash.podSecurity" $ | nindent 8 }}
        {{- with .user }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- /* All but a runner may wait the drain time twice. See "Shutdown" in docs/operations.md. */}}
      terminationGracePeriodSeconds: {{ add $leavingSeconds 15 .drainSeconds (ternary 20 .drainSeconds (eq $name "task-runner")) }}
      {{- range $key, $value := pick . "nodeSelector" "tolerations" "affinity" "serviceAccountName" "priorityClassName" "runtimeClassName" }}
      {{- with $value }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        {{- range .spreadOver }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "qbash.selector" $component | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ $name }}
          image: {{ printf "%s/%s:%s" $.Values.image.prefix (.like | default $name) ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: {{ concat (list (print "-XX:MaxRAMPercentage=" .heapPercent)) .javaOptions (list "-jar" "/opt/qbash/quarkus-run.jar") | toJson }}
          env: {{- include "qbash.env" (list $ .) | trim | nindent 12 }}
          ports:
            - { name: internal, containerPort: 9000 }
            {{- if eq $name "gateway" }}
            - { name: public, containerPort: 8080 }
            {{- end }}
          # A start may wait for Postgres, or for another replica's migration.
          startupProbe:
            httpGet: { path: /q/health/started, port: internal }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 900
          readinessProbe:
            httpGet: { path: /q/health/ready, port: internal }
            periodSeconds: 5
            timeoutSeconds: 5
          # A full minute, so that a pod which is only busy is not restarted.
          livenessProbe:
            httpGet: { path: /q/health/live, port: internal }
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            preStop:
              sleep: { seconds: {{ $leavingSeconds }} }
          resources: {{- toYaml .resources | nindent 12 }}
          securityContext: {{- include "qbash.containerSecurity" $ | nindent 12 }}
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
            {{- range $server, $_ := $authorities }}
            - { name: {{ $server }}-ca, mountPath: /etc/qbash/{{ $server }}, readOnly: true }
            {{- end }}
            {{- with .volumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: {{ .scratchSize }} }
        {{- range $server, $ca := $authorities }}
        - name: {{ $server }}-ca
          secret:
            secretName: {{ quote $ca.secret }}
            items: [{ key: {{ quote $ca.key }}, path: ca.crt }]
        {{- end }}
        {{- with .volumes }}{{ toYaml . | nindent 8 }}{{ end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "qbash.metadata" $component | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "qbash.selector" $component | nindent 6 }}
{{- end }}
