{{- if .Values.nodeProblemDetector.enabled }}
{{- if not (and .Values.node.enabled .Values.node.stateHostPath) }}
{{- fail "nodeProblemDetector.enabled: its plug-in reads the node agent's verdict from node.stateHostPath; set that" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
{{ include "rdmawatch.metadata" (dict "root" . "suffix" "node-problem-detector" "namespace" .Values.nodeProblemDetector.namespace) }}
data:
  {{- (.Files.Glob "files/node-problem-detector/*").AsConfig | nindent 2 }}
{{- end }}
