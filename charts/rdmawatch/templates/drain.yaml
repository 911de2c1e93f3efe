{{- $drain := .Values.drain }}
{{- if $drain.enabled }}
{{- $pod := dict "root" . "part" $drain "suffix" "drain" }}
{{- $name := include "rdmawatch.name" . }}
{{- $config := dict "scheduler" "kubernetes" "max" (toString $drain.max) "state.dir" "/var/lib/rdmawatch" }}
{{- if .Values.fabric.enabled }}
{{- $agents := list }}
{{- range $shard := until (int .Values.fabric.shards) }}
{{- $agents = append $agents (printf "%s://%s-fabric-%d:%d" (ternary "http" "https" (empty $.Values.webConfigSecret)) $name $shard (int $.Values.fabric.port)) }}
---
apiVersion: v1
kind: Service
{{ include "rdmawatch.metadata" (dict "root" $ "suffix" (printf "fabric-%d" $shard)) }}
spec:
  selector:
    {{- include "rdmawatch.selector" $ | nindent 4 }}
    app.kubernetes.io/component: fabric-{{ $shard }}
  ports:
    - {name: api, port: {{ int $.Values.fabric.port }}, targetPort: metrics}
{{- end }}
{{- $_ := set $config "agent" $agents }}
{{- else if not (or $drain.config.agent $drain.env) }}
{{- fail "drain.enabled: it needs a sweeper; set fabric.enabled, or name one in drain.config.agent" }}
{{- end }}
{{- $config = mergeOverwrite $config $drain.config | toPrettyJson }}
---
apiVersion: v1
kind: ConfigMap
{{ include "rdmawatch.metadata" $pod }}
data:
  config.yml: |
    {{- $config | nindent 4 }}
{{- $rules := list (dict "apiGroups" (list "") "resources" (list "nodes") "verbs" (concat (list "get" "list") (ternary (list "update") list $drain.apply))) }}
{{- if $drain.apply }}{{ $rules = append $rules (dict "apiGroups" (list "") "resources" (list "nodes/status") "verbs" (list "update")) }}{{ end }}
{{ include "rdmawatch.account" (dict "root" . "suffix" "drain" "rules" $rules) }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "rdmawatch.metadata" $pod }}
spec:
  replicas: 1
  # Two pods would each fill the cap.
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "rdmawatch.selector" . | nindent 6 }}
      app.kubernetes.io/component: drain
  template:
    metadata:
      labels:
        {{- include "rdmawatch.labels" . | nindent 8 }}
        app.kubernetes.io/component: drain
      annotations:
        checksum/config: {{ sha256sum $config }}
    spec:
      serviceAccountName: {{ $name }}-drain
      automountServiceAccountToken: true
      {{- include "rdmawatch.placement" $pod | nindent 6 }}
      containers:
        - name: rdmawatch
          {{- include "rdmawatch.image" . | nindent 10 }}
          args:
            - drain
            - --interval={{ $drain.interval }}
            - {{ printf "--metrics.listen-address=%s:9317" .Values.listenHost | quote }}
            {{- if .Values.webConfigSecret }}
            - --web.config.file=/etc/rdmawatch-web/web.yml
            {{- end }}
            {{- if $drain.apply }}
            - --apply
            {{- end }}
          ports:
            - {name: metrics, containerPort: 9317}
          env:
            # A variable, so that a "drain --resume" that is run in the pod has the same settings.
            - {name: RDMAWATCH_CONFIG_FILE, value: /etc/rdmawatch/config.yml}
            - {name: RDMAWATCH_JAVA_OPTS, value: {{ quote .Values.javaOptions }}}
            {{- with $drain.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- include "rdmawatch.securityContext" (dict "user" 9315) | nindent 10 }}
          resources: {{ toJson $drain.resources }}
          volumeMounts:
            {{- include "rdmawatch.volumeMounts" $pod | nindent 12 }}
      volumes:
        {{- include "rdmawatch.volumes" $pod | nindent 8 }}
        - {name: state, emptyDir: {}}
{{- end }}
