{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
{{ include "rdmawatch.metadata" (dict "root" . "labels" .Values.podMonitor.labels) }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "rdmawatch.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - {{ mergeOverwrite (include "rdmawatch.endpoint" . | fromYaml) .Values.podMonitor.endpoint | toJson }}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "rdmawatch.metadata" (dict "root" . "labels" .Values.prometheusRule.labels) }}
spec:
  {{- .Files.Get "files/prometheus/rdmawatch.rules.yml" | replace "http://$1/runbook" (.Values.prometheusRule.runbookUrl | default "http://$1/runbook") | nindent 2 }}
{{- end }}

{{- define "rdmawatch.endpoint" -}}
port: metrics
interval: {{ .Values.podMonitor.interval }}
scrapeTimeout: {{ .Values.podMonitor.scrapeTimeout }}
# The namespace, pod and container of a device's holder must not give way to the agent's own.
honorLabels: true
relabelings:
  # A series goes on when its pod is replaced: the instance is the node or the shard, and the pod is left out.
  - {action: replace, targetLabel: instance, sourceLabels: [__meta_kubernetes_pod_node_name]}
  - {action: replace, targetLabel: instance, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], regex: (fabric-.*|drain)}
  - {action: labeldrop, regex: pod|container}
{{- end }}
