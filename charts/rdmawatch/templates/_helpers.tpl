{{- define "rdmawatch.name" -}}
{{- ternary .Release.Name (printf "%s-rdmawatch" .Release.Name) (contains "rdmawatch" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "rdmawatch.selector" -}}
app.kubernetes.io/name: rdmawatch
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "rdmawatch.labels" -}}
{{ include "rdmawatch.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* An object's metadata. Takes root, and optionally suffix, namespace and labels. */}}
{{- define "rdmawatch.metadata" -}}
metadata:
  name: {{ include "rdmawatch.name" .root }}{{ with .suffix }}-{{ . }}{{ end }}
  namespace: {{ .namespace | default .root.Release.Namespace | quote }}
  labels:
    {{- merge (include "rdmawatch.labels" .root | fromYaml) (.labels | default dict) | toYaml | nindent 4 }}
{{- end }}

{{- define "rdmawatch.image" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{/* Takes user and, optionally, capability and privileged. */}}
{{- define "rdmawatch.securityContext" -}}
securityContext:
  runAsUser: {{ .user }}
  runAsGroup: {{ .user }}
  runAsNonRoot: {{ ne (int .user) 0 }}
  readOnlyRootFilesystem: true
  {{- if .privileged }}
  privileged: true
  {{- else }}
  allowPrivilegeEscalation: false
  seccompProfile: {type: RuntimeDefault}
  capabilities:
    drop: [ALL]
    {{- with .capability }}
    add: [{{ . }}]
    {{- end }}
  {{- end }}
{{- end }}

{{/* A service account with rights in the whole cluster. Takes root, suffix and rules. */}}
{{- define "rdmawatch.account" -}}
{{- $account := printf "%s-%s" (include "rdmawatch.name" .root) .suffix }}
{{- $role := printf "%s-%s" $account .root.Release.Namespace -}}
---
apiVersion: v1
kind: ServiceAccount
{{ include "rdmawatch.metadata" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  labels:
    {{- include "rdmawatch.labels" .root | nindent 4 }}
rules: {{ toJson .rules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $role }}
  labels:
    {{- include "rdmawatch.labels" .root | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $role }}}
subjects:
  - {kind: ServiceAccount, name: {{ $account }}, namespace: {{ quote .root.Release.Namespace }}}
{{- end }}
