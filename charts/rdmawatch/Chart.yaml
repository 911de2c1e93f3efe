apiVersion: v2
name: rdmawatch
description: One agent for the InfiniBand, RoCE and EFA networks of GPU and HPC clusters
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.25.0-0"
