image:
  # Build the Dockerfile and push it where the nodes can pull it.
  repository: rdmawatch
  # By default, the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Flags of "rdmawatch serve" for every pod, with their dots: {log.format: json}
config: {}

# A Secret whose key web.yml turns on TLS and basic auth. Its other keys are files beside that one.
webConfigSecret: ""

# The address to listen on. By default, all that the pod has.
listenHost: ""

# Left alone, the JVM would keep its heap to a quarter of the memory limit.
javaOptions: -XX:MaxRAMPercentage=60

# The agent on each node.
node:
  enabled: true
  port: 9315
  # Flags for these pods alone: {health.min-ports: 8}
  config: {}
  # RoCE ports' pause, FEC and PFC data, and IPoIB's counters, can be read only in the host's network namespace.
  hostNetwork: false
  # Also read the modules of RoCE ports. Needs hostNetwork, and the agent then runs as root, with NET_ADMIN.
  readModules: false
  # Keeps the verdict, and the ports that were seen up, across pods and reboots. With "", a new pod starts afresh.
  # The folder is given to the agent's user, so its path must have "rdmawatch" in it.
  stateHostPath: /var/lib/rdmawatch-kubernetes
  # Which pod holds each device. Root owns the kubelet's socket, so the agent then runs as root, with no capability.
  podResources:
    enabled: false
    hostPath: /var/lib/kubelet/pod-resources
  # Pods' owners, labels and services, for CloudWatch's records. Adds a ClusterRole.
  kubernetesApi: false
  # No CPU limit: throttling would make readings time out.
  resources:
    requests: {cpu: 20m, memory: 128Mi}
    limits: {memory: 320Mi}
  # Choose the nodes that have RDMA devices. Elsewhere the verdict is unknown.
  nodeSelector:
    kubernetes.io/os: linux
  # A node that was tainted for a fault is the one to keep watching.
  tolerations:
    - operator: Exists
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  env: []
  extraVolumes: []
  extraVolumeMounts: []

# The sweep of an InfiniBand fabric: one Deployment for each shard.
fabric:
  enabled: false
  shards: 1
  # Not the node agent's, so that both can use the host's network.
  port: 9316
  config: {}
  # The text of a node name map.
  nodeNameMap: ""
  # One of these two must give the pod a umad device. The first is a resource of a device plug-in, such as rdma/hca.
  deviceResource: ""
  privileged: false
  # Needed where RDMA devices are bound to a network namespace ("rdma system" says exclusive).
  hostNetwork: false
  # Learn from pods' labels which job runs on which nodes. Adds a ClusterRole that reads pods.
  jobs: false
  # Keeps the links' history across pods.
  persistence:
    enabled: false
    size: 2Gi
    storageClass: ""
  # Enough for 60,000 ports.
  resources:
    requests: {cpu: 250m, memory: 384Mi}
    limits: {memory: 768Mi}
  # Choose nodes that are on the fabric.
  nodeSelector:
    kubernetes.io/os: linux
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists}
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  env: []
  extraVolumes: []
  extraVolumeMounts: []

# Taints the nodes whose links the sweeper condemns. Adds a ClusterRole that reads nodes, and with apply updates them.
drain:
  enabled: false
  # Without it, the pod only logs what it would do.
  apply: false
  # Maximum number of nodes to hold at once: a count, or a share.
  max: 2%
  interval: 30s
  # More flags of "rdmawatch drain", such as agent.ca-file. A URL with a password belongs in env, as RDMAWATCH_AGENT.
  config: {}
  resources:
    requests: {cpu: 20m, memory: 192Mi}
    limits: {memory: 768Mi}
  nodeSelector:
    kubernetes.io/os: linux
  tolerations: []
  env: []
  extraVolumes: []
  extraVolumeMounts: []

aws:
  # Ask the instance metadata service for each EFA's network interface. Needs node.hostNetwork, or hopLimitRaised.
  imds: false
  # Say so if the instances' metadata hop limit is 2 or more.
  hopLimitRaised: false

cloudwatch:
  enabled: false
  clusterName: ""

serviceAccount:
  # For IRSA: {eks.amazonaws.com/role-arn: ...}
  annotations: {}

# These two need the Prometheus Operator. Give them the labels that your Prometheus selects.
podMonitor:
  enabled: false
  labels: {}
  interval: 30s
  scrapeTimeout: 20s
  # More fields of the endpoint, such as scheme, tlsConfig and basicAuth.
  endpoint: {}
prometheusRule:
  enabled: false
  labels: {}
  # Where a browser finds the runbook. By default, a node agent's /runbook, which needs node.hostNetwork.
  runbookUrl: ""

# ConfigMaps for Grafana's sidecar.
dashboards:
  enabled: false
  labels:
    grafana_dashboard: "1"

# A ConfigMap with the plug-in and its config, in the namespace where node-problem-detector runs.
nodeProblemDetector:
  enabled: false
  namespace: kube-system
