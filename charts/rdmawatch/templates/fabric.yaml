{{- $fabric := .Values.fabric }}
{{- if $fabric.enabled }}
{{- $pod := dict "root" . "part" $fabric "suffix" "fabric" }}
{{- if not (or $fabric.deviceResource $fabric.privileged) }}
{{- fail "fabric.enabled: the sweeper needs a umad device; name a device plug-in's resource in fabric.deviceResource, or set fabric.privileged" }}
{{- end }}
{{- $resources := deepCopy $fabric.resources }}
{{- with $fabric.deviceResource }}{{ $resources = merge $resources (dict "limits" (dict . 1)) }}{{ end }}
apiVersion: v1
kind: ConfigMap
{{ include "rdmawatch.metadata" $pod }}
data:
  config.yml: |
    {{- include "rdmawatch.config" $pod | nindent 4 }}
  {{- with $fabric.nodeNameMap }}
  node-name-map: {{ quote . }}
  {{- end }}
{{- if $fabric.jobs }}
{{ include "rdmawatch.account" (dict "root" . "suffix" "fabric" "rules" (list (dict "apiGroups" (list "") "resources" (list "pods") "verbs" (list "list" "watch")))) }}
{{- end }}
{{- /* Deployments and not a StatefulSet, which would leave a shard unswept for as long as its node is dead. */}}
{{- range $shard := until (int $fabric.shards) }}
{{- $metadata := include "rdmawatch.metadata" (dict "root" $ "suffix" (printf "fabric-%d" $shard)) }}
{{- if $fabric.persistence.enabled }}
---
apiVersion: v1
kind: PersistentVolumeClaim
{{ $metadata }}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: {{ quote $fabric.persistence.size }}}
  {{- with $fabric.persistence.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
{{ $metadata }}
spec:
  replicas: 1
  # Two pods of one shard would export each series twice.
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "rdmawatch.selector" $ | nindent 6 }}
      app.kubernetes.io/component: fabric-{{ $shard }}
  template:
    metadata:
      labels:
        {{- include "rdmawatch.labels" $ | nindent 8 }}
        app.kubernetes.io/component: fabric-{{ $shard }}
        rdmawatch/sweeper: "true"
      {{- include "rdmawatch.podAnnotations" $pod | nindent 6 }}
    spec:
      automountServiceAccountToken: {{ $fabric.jobs | default false }}
      {{- if $fabric.jobs }}
      serviceAccountName: {{ include "rdmawatch.name" $ }}-fabric
      {{- end }}
      {{- include "rdmawatch.placement" $pod | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {rdmawatch/sweeper: "true"}
      containers:
        - name: rdmawatch
          args:
            {{- include "rdmawatch.args" $pod | nindent 12 }}
            - --fabric
            - --fabric.shard={{ $shard }}/{{ int $fabric.shards }}
            # This node's own ports are the node agent's to export and judge.
            - --device.exclude=.*
            - --health.min-ports=0
            {{- if $fabric.jobs }}
            - --jobs.source=kubernetes
            {{- end }}
            {{- if $fabric.nodeNameMap }}
            - --ibnetdiscover.node-name-map=/etc/rdmawatch/node-name-map
            {{- end }}
          {{- include "rdmawatch.container" $pod | nindent 10 }}
          # Root owns the umad devices.
          {{- include "rdmawatch.securityContext" (dict "user" 0 "capability" "IPC_LOCK" "privileged" $fabric.privileged) | nindent 10 }}
          resources: {{ toJson $resources }}
          volumeMounts:
            {{- include "rdmawatch.volumeMounts" $pod | nindent 12 }}
      volumes:
        {{- include "rdmawatch.volumes" $pod | nindent 8 }}
        - name: state
          {{- if $fabric.persistence.enabled }}
          persistentVolumeClaim: {claimName: {{ include "rdmawatch.name" $ }}-fabric-{{ $shard }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
{{- end }}
{{- end }}
