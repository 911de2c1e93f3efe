# Grouping and inhibition for rdmawatch's alerts. Merge them into your own config, and name your own receiver.
route:
  receiver: operators
  routes:
    # One notification for each kind of trouble, however many links or hosts have it.
    - matchers: ['alertname =~ "Rdma.*"']
      group_by: [cluster, alertname]
      group_wait: 1m

receivers:
  - name: operators

inhibit_rules:
  # The sweeper names both ends of the link that the node has only one end of.
  - source_matchers: ['alertname =~ "RdmaLink(Errors|Flapping|Lost)"', 'severity = "critical"', 'host != ""']
    target_matchers: ['alertname =~ "RdmaNode(Unhealthy|Degraded)"', 'kind =~ "port_down|too_few_ports|flapping|link_fell|link_errors|link_integrity|link_degraded"']
    equal: [cluster, host]
  # One link, one alert.
  - source_matchers: ['alertname =~ "Rdma(Link|Cable).*"', 'severity = "critical"', 'a_guid != ""']
    target_matchers: ['alertname =~ "Rdma(Link|Cable).*"', 'severity = "warning"']
    equal: [cluster, a_guid, a_port]
  # What is missing or unread after a large loss is missing because of it.
  - source_matchers: ['alertname =~ "RdmaSwitchLost|RdmaMany(Switches|Links|Hosts)Lost"']
    target_matchers: ['alertname =~ "RdmaCablingWrong|RdmaLinksUnchecked"']
    equal: [cluster]
  - source_matchers: ['alertname = "RdmaNoSubnetManager"']
    target_matchers: ['alertname =~ "Rdma(Node|Link)Degraded"', 'kind =~ "no_subnet_manager|stuck_in_initialize"']
    equal: [cluster]
  # A sweeper that cannot sweep says so once.
  - source_matchers: ['alertname = "RdmaSweepFailing"', 'source = "fabric"']
    target_matchers: ['alertname =~ "RdmaSweepStale|RdmaLinksUnchecked|RdmaCablesUnread"']
    equal: [cluster, instance]
