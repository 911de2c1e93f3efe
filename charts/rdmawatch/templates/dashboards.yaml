{{- if .Values.dashboards.enabled }}
{{- range $path, $_ := .Files.Glob "files/grafana/*.json" }}
{{- $suffix := base $path | trimSuffix ".json" | trimPrefix "rdmawatch-" | print "dashboard-" }}
---
apiVersion: v1
kind: ConfigMap
{{ include "rdmawatch.metadata" (dict "root" $ "suffix" $suffix "labels" $.Values.dashboards.labels) }}
data:
  {{- ($.Files.Glob $path).AsConfig | nindent 2 }}
{{- end }}
{{- end }}
