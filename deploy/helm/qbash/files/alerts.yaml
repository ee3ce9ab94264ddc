# docs/monitoring.md says what to do about each. Series need the labels namespace and pod from the scraper.
# Other programs have HTTP, JVM and pool metrics of the same names, so those are matched against qbash_build_info.
groups:
  - name: qbash
    rules:
      # Runners are left out, since they may be scaled to zero. QbashRunsNotStarting covers them.
      - alert: QbashServiceDown
        expr: |
          group by (namespace, component) (last_over_time(qbash_build_info{component!="task-runner"}[6h]))
          unless group by (namespace, component) (qbash_build_info)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No {{ $labels.component }} in {{ $labels.namespace }} answers scrapes."

      - alert: QbashRequestsFailing
        expr: |
          sum by (namespace, component) (
            rate(http_server_requests_seconds_count{status=~"500|503"}[5m]) and on (namespace, pod) qbash_build_info)
          / sum by (namespace, component) (
            rate(http_server_requests_seconds_count[5m]) and on (namespace, pod) qbash_build_info)
          > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The {{ $labels.component }} in {{ $labels.namespace }} fails {{ $value | humanizePercentage }} of its requests."

      - alert: QbashCallsFailing
        expr: |
          sum by (namespace) (rate(qbash_tool_calls_total{outcome="platform_error"}[5m]))
          / sum by (namespace) (rate(qbash_tool_calls_total[5m]))
          > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of tool calls in {{ $labels.namespace }} fail inside qbash."

      - alert: QbashRunsNotStarting
        expr: max by (namespace) (qbash_runs_oldest_due_age_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A run in {{ $labels.namespace }} has waited {{ $value | humanizeDuration }} for a runner."

      - alert: QbashLeasesLost
        expr: sum by (namespace) (increase(qbash_leases_lost_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A runner in {{ $labels.namespace }} went silent with runs under way."

      - alert: QbashTasksNotConfined
        expr: sum by (namespace, mode) (qbash_sandbox_mode{mode!="confined"}) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Runners in {{ $labels.namespace }} cannot confine tasks, and are {{ $labels.mode }}."

      - alert: QbashOutboxStuck
        expr: max by (namespace, component) (qbash_outbox_oldest_age_seconds) > 120
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Events of the {{ $labels.component }} in {{ $labels.namespace }} have waited {{ $value | humanizeDuration }} for Kafka."

      - alert: QbashRecordsDropped
        expr: |
          sum by (namespace, component) (increase(qbash_call_log_dropped_total[15m])) > 0
          or sum by (namespace, component) (increase(qbash_run_events_dropped_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.component }} in {{ $labels.namespace }} dropped records that Kafka did not take."

      - alert: QbashUpstreamsFailing
        expr: |
          sum by (namespace, type) (rate(qbash_upstream_calls_total{outcome="failed"}[10m]))
          / sum by (namespace, type) (rate(qbash_upstream_calls_total[10m]))
          > 0.5
          and sum by (namespace, type) (increase(qbash_upstream_calls_total[10m])) > 20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls from {{ $labels.namespace }} to {{ $labels.type }} upstreams fail."

      - alert: QbashIndexingStalled
        expr: |
          max by (namespace) (qbash_indexing_passages) > 0
          unless sum by (namespace) (increase(qbash_indexed_passages_total[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} passages in {{ $labels.namespace }} wait, and none is being embedded."

      - alert: QbashDatabasePoolExhausted
        expr: sum by (namespace, component) (agroal_awaiting_count and on (namespace, pod) qbash_build_info) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.component }} in {{ $labels.namespace }} keeps waiting for database connections."

      - alert: QbashShortOfMemory
        expr: |
          max by (namespace, component) (
            rate(jvm_gc_pause_seconds_sum[5m]) and on (namespace, pod) qbash_build_info) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.component }} in {{ $labels.namespace }} spends {{ $value | humanizePercentage }} of its time collecting garbage."
