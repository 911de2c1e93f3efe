{{- if .Values.node.enabled }}
apiVersion: v1
kind: ServiceAccount
{{ include "rdmawatch.metadata" (dict "root" .) }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
automountServiceAccountToken: false
{{- if .Values.node.kubernetesApi }}
{{- $name := printf "%s-%s" (include "rdmawatch.name" .) .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "rdmawatch.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods, services]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "rdmawatch.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - kind: ServiceAccount
    name: {{ include "rdmawatch.name" . }}
    namespace: {{ quote .Release.Namespace }}
{{- end }}
{{- end }}
