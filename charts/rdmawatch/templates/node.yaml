{{- $node := .Values.node }}
{{- if $node.enabled }}
{{- $pod := dict "root" . "part" $node "suffix" "node" }}
{{- /* Kubernetes gives an added capability to root alone. */}}
{{- $user := ternary 0 9315 (or $node.podResources.enabled (not (not $node.readModules))) }}
{{- if and $node.readModules (not $node.hostNetwork) }}
{{- fail "node.readModules: the ports' interfaces are in the host's network namespace; set node.hostNetwork too" }}
{{- end }}
{{- if and .Values.aws.imds (not $node.hostNetwork) (not .Values.aws.hopLimitRaised) }}
{{- fail "aws.imds: a hop limit of 1 keeps pods off the metadata service; set node.hostNetwork, or raise the limit to 2 and set aws.hopLimitRaised" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
{{ include "rdmawatch.metadata" $pod }}
data:
  config.yml: |
    {{- include "rdmawatch.config" $pod | nindent 4 }}
---
apiVersion: apps/v1
kind: DaemonSet
{{ include "rdmawatch.metadata" $pod }}
spec:
  selector:
    matchLabels:
      {{- include "rdmawatch.selector" . | nindent 6 }}
      app.kubernetes.io/component: node
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  template:
    metadata:
      labels:
        {{- include "rdmawatch.labels" . | nindent 8 }}
        app.kubernetes.io/component: node
      {{- include "rdmawatch.podAnnotations" $pod | nindent 6 }}
    spec:
      serviceAccountName: {{ include "rdmawatch.name" . }}
      automountServiceAccountToken: {{ $node.kubernetesApi }}
      {{- include "rdmawatch.placement" $pod | nindent 6 }}
      {{- if $node.stateHostPath }}
      # The kubelet makes the folder root's, and fsGroup does not apply to a host path.
      initContainers:
        - name: own-state
          {{- include "rdmawatch.image" . | nindent 10 }}
          command: [find, /var/lib/rdmawatch, -maxdepth, "1", -exec, chown, --no-dereference, "{{ $user }}:{{ $user }}", "{}", +]
          {{- include "rdmawatch.securityContext" (dict "user" 0 "capability" "CHOWN") | nindent 10 }}
          resources: {{ toJson $node.resources }}
          volumeMounts:
            - {name: state, mountPath: /var/lib/rdmawatch}
      {{- end }}
      containers:
        - name: rdmawatch
          args:
            {{- include "rdmawatch.args" $pod | nindent 12 }}
            - --kubernetes.node-name=$(NODE_NAME)
            {{- if $node.podResources.enabled }}
            - --kubernetes.pod-resources=/host/pod-resources/kubelet.sock
            {{- end }}
            {{- if $node.kubernetesApi }}
            - --kubernetes.api
            {{- end }}
            {{- if .Values.aws.imds }}
            - --aws.imds
            {{- end }}
            {{- if .Values.cloudwatch.enabled }}
            - --cloudwatch.output=logs
            - --cloudwatch.cluster-name={{ required "cloudwatch.enabled needs cloudwatch.clusterName" .Values.cloudwatch.clusterName }}
            {{- end }}
          {{- include "rdmawatch.container" (merge (dict "sysfs" "/host/sys") $pod) | nindent 10 }}
          {{- include "rdmawatch.securityContext" (dict "user" $user "capability" (and $node.readModules "NET_ADMIN")) | nindent 10 }}
          resources: {{ toJson $node.resources }}
          volumeMounts:
            {{- include "rdmawatch.volumeMounts" $pod | nindent 12 }}
            - {name: sys, mountPath: /host/sys, readOnly: true}
            {{- if $node.podResources.enabled }}
            - {name: pod-resources, mountPath: /host/pod-resources, readOnly: true}
            {{- end }}
      volumes:
        {{- include "rdmawatch.volumes" $pod | nindent 8 }}
        # The host's own mount: that of a pod hides the counters of devices in another network namespace.
        - name: sys
          hostPath: {path: /sys, type: Directory}
        - name: state
          {{- if $node.stateHostPath }}
          hostPath: {path: {{ quote $node.stateHostPath }}, type: DirectoryOrCreate}
          {{- else }}
          emptyDir: {}
          {{- end }}
        {{- if $node.podResources.enabled }}
        # The folder, since a kubelet that restarts makes a new socket.
        - name: pod-resources
          hostPath: {path: {{ quote $node.podResources.hostPath }}, type: Directory}
        {{- end }}
{{- end }}
