# All that --kubernetes.api needs. The kubelet's socket needs no right, only root and a mount.
apiVersion: v1
kind: Namespace
metadata:
  name: rdmawatch
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rdmawatch
  namespace: rdmawatch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: rdmawatch
rules:
  - apiGroups: [""]
    resources: [pods, services]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: rdmawatch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: rdmawatch
subjects:
  - kind: ServiceAccount
    name: rdmawatch
    namespace: rdmawatch
