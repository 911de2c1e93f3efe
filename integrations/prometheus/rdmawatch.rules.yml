# Recording and alert rules for rdmawatch. docs/prometheus.md explains them, and docs/runbook.md says what to do.
# Series of the fabric are merged by GUID, so that two sweepers raise one alert. Series of a host are matched with one
# that only rdmawatch has, so that a node_exporter beside it does not count. The cluster label may be absent.
groups:
  - name: rdmawatch-traffic
    rules:
      - record: rdmawatch:port_transmit_bytes:rate5m
        expr: |-
          max by (cluster, instance, device, port) (
            rate(node_infiniband_port_data_transmitted_bytes_total[5m])
            and on (cluster, job, instance) rdmawatch_devices
          )
      - record: rdmawatch:pod_transmit_bytes:rate5m
        expr: |-
          sum by (cluster, namespace, pod) (
            sum by (cluster, instance, device) (rdmawatch:port_transmit_bytes:rate5m)
            * on (cluster, instance, device) group_right ()
            max by (cluster, instance, device, namespace, pod) (
              rdmawatch_device_pod_info and on (cluster, job, instance, device) rdmawatch_device_pods == 1
            )
          )
      - record: rdmawatch:switch_transmit_bytes:rate5m
        expr: |-
          sum by (cluster, guid) (
            max by (cluster, guid, port) (rate(infiniband_switch_port_transmit_data_bytes_total[5m]))
          )
      - record: rdmawatch:port_receive_bytes:rate5m
        expr: |-
          max by (cluster, instance, device, port) (
            rate(node_infiniband_port_data_received_bytes_total[5m])
            and on (cluster, job, instance) rdmawatch_devices
          )
      - record: rdmawatch:pod_receive_bytes:rate5m
        expr: |-
          sum by (cluster, namespace, pod) (
            sum by (cluster, instance, device) (rdmawatch:port_receive_bytes:rate5m)
            * on (cluster, instance, device) group_right ()
            max by (cluster, instance, device, namespace, pod) (
              rdmawatch_device_pod_info and on (cluster, job, instance, device) rdmawatch_device_pods == 1
            )
          )
      - record: rdmawatch:switch_receive_bytes:rate5m
        expr: |-
          sum by (cluster, guid) (
            max by (cluster, guid, port) (rate(infiniband_switch_port_receive_data_bytes_total[5m]))
          )

  - name: rdmawatch-nodes
    rules:
      # Every agent serves the runbook, so any that is up will do. To link to a copy of your own, change the URL here.
      - record: rdmawatch:runbook:info
        expr: |-
          max by (url) (label_replace(
            label_replace(topk(1, count by (instance) (rdmawatch_state_faults{instance!~"fabric-[0-9]+"})), "instance", "$1:9315", "instance", "([^:]+)"),
            "url", "http://$1/runbook", "instance", "(.*)"
          ))
      # Hosts whose loss has one alert for all of them. A node holds a port that was down against itself for ten minutes more.
      - record: rdmawatch:host_in_outage
        expr: |-
          max by (cluster, host) (
            max_over_time(rdmawatch_fabric_host_finding{incident!=""}[15m])
            or max_over_time(rdmawatch_fabric_host_finding{kind="switch_gone"}[15m])
          )
      # Which nodes are unfit, and why, from both sides of the cable.
      - record: rdmawatch:host_unfit
        expr: |-
          max by (cluster, host, seen_by, kind, name) (
            label_replace(rdmawatch_fabric_host_finding, "seen_by", "fabric", "", "")
            or label_replace(label_replace(
              label_replace(label_join(rdmawatch_node_finding{verdict="unhealthy"}, "name", " ", "device", "port"), "host", "$1", "instance", "(.*)"),
              "host", "$1", "instance", "([A-Za-z][^.:]*).*"
            ), "seen_by", "node", "", "")
          )
      - alert: RdmaNodeUnhealthy
        expr: |-
          label_replace(
            max by (cluster, instance, kind, device, port, counter) (rdmawatch_node_finding{verdict="unhealthy"}),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, host) rdmawatch_silenced_host
          unless on (cluster, instance, kind) (
            label_replace(
              rdmawatch_node_finding{kind=~"port_down|too_few_ports"},
              "host", "$1", "instance", "([A-Za-z][^.:]*).*"
            )
            and on (cluster, host) rdmawatch:host_in_outage
          )
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} is not fit to run a job: {{ $labels.kind }}{{ with $labels.device }} on {{ . }}{{ end }}.'
          runbook: docs/runbook.md#rdmanodeunhealthy
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmanodeunhealthy'
      - alert: RdmaNodeDegraded
        expr: |-
          label_replace(
            max by (cluster, instance, kind, device, port, counter) (rdmawatch_node_finding{verdict="degraded", kind!="pausing_switch"}),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, host) rdmawatch_silenced_host
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} is degraded: {{ $labels.kind }}{{ with $labels.device }} on {{ . }}{{ end }}.'
          runbook: docs/runbook.md#rdmanodedegraded
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmanodedegraded'
      - alert: RdmaNodeUnchecked
        expr: |-
          label_replace(
            max by (cluster, instance, kind, device, port, counter) (rdmawatch_node_finding{verdict="unknown"}),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, host) rdmawatch_silenced_host
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot be checked: {{ $labels.kind }}{{ with $labels.device }} on {{ . }}{{ end }}.'
          runbook: docs/runbook.md#rdmanodeunchecked
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmanodeunchecked'
      # Soon, because it stalls other hosts' traffic, and one storm is held for less than RdmaNodeDegraded waits.
      - alert: RdmaRocePausingSwitch
        expr: |-
          label_replace(
            max by (cluster, instance, device, port) (rdmawatch_node_finding{kind="pausing_switch"})
            * on (cluster, instance, device, port) group_left (switch, switch_port)
              topk by (cluster, instance, device, port) (1, rdmawatch_port_neighbor_info or on (cluster, instance, device, port) rdmawatch_port_info),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, host) rdmawatch_silenced_host
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.device }} on {{ $labels.instance }} keeps pausing its switch{{ with $labels.switch }} {{ . }}, port {{ $labels.switch_port }}{{ end }}.'
          runbook: docs/runbook.md#rdmarocepausingswitch
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmarocepausingswitch'
      - alert: RdmaEfaDrops
        expr: |-
          label_replace(
            (rate(node_infiniband_efa_rx_drops_total[5m]) * 60 >= 100)
            * on (cluster, job, instance, device, port) group_left (eni_id)
              topk by (cluster, job, instance, device, port) (1, rdmawatch_port_info),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, job, instance) rdmawatch_silence_end_timestamp_seconds{covers="this node"}
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.device }}{{ with $labels.eni_id }} ({{ . }}){{ end }} on {{ $labels.instance }} drops {{ $value | humanize }} packets a minute.'
          runbook: docs/runbook.md#rdmaefadrops
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaefadrops'
      # The floor of 10 a second keeps an idle device from alarming on a few packets.
      - alert: RdmaEfaRetransmits
        expr: |-
          label_replace(
            (
              (rate(node_infiniband_efa_retrans_packets_total[5m]) > 10)
              / rate(node_infiniband_port_packets_transmitted_total[5m]) > 0.01
            )
            * on (cluster, job, instance, device, port) group_left (eni_id)
              topk by (cluster, job, instance, device, port) (1, rdmawatch_port_info),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, job, instance) rdmawatch_silence_end_timestamp_seconds{covers="this node"}
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.device }}{{ with $labels.eni_id }} ({{ . }}){{ end }} on {{ $labels.instance }} retransmits {{ $value | humanizePercentage }} of its packets.'
          runbook: docs/runbook.md#rdmaefaretransmits
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaefaretransmits'

  - name: rdmawatch-fabric
    rules:
      # One name for each switch, also while sweepers disagree about it.
      - record: rdmawatch:switch:info
        expr: |-
          topk by (cluster, guid) (1, max by (cluster, guid, switch) (infiniband_switch_info))
      # The links' findings, with the host at the link's end if there is one, and without those that an incident stands for.
      - record: rdmawatch:link_finding
        expr: |-
          (
            max by (cluster, kind, health, a_guid, a_name, a_port, b_guid, b_name, b_port) (rdmawatch_link_finding)
            * on (cluster, a_guid, a_port) group_left (host) topk by (cluster, a_guid, a_port) (1, rdmawatch_link_finding_host)
            or ignoring (host) max by (cluster, kind, health, a_guid, a_name, a_port, b_guid, b_name, b_port) (rdmawatch_link_finding)
          )
          unless on (cluster, a_guid, a_port) rdmawatch_fabric_incident_member
      - alert: RdmaLinkErrors
        expr: |-
          rdmawatch:link_finding{kind=~"physical_errors|fec_corrections|threshold"}
        for: 2m
        labels:
          severity: '{{ if eq $labels.health "unhealthy" }}critical{{ else }}warning{{ end }}'
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} damages data: {{ $labels.kind }}.'
          runbook: docs/runbook.md#rdmalinkerrors
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinkerrors'
      - alert: RdmaLinkFlapping
        expr: |-
          rdmawatch:link_finding{kind="flapping"}
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} is flapping.'
          runbook: docs/runbook.md#rdmalinkflapping
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinkflapping'
      - alert: RdmaLinkKeepsGoingDown
        expr: |-
          rdmawatch:link_finding{kind="recurring"}
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} goes down every few hours.'
          runbook: docs/runbook.md#rdmalinkkeepsgoingdown
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinkkeepsgoingdown'
      # A host with one adapter that reboots looks the same, so it gets ten minutes.
      - alert: RdmaLinkLost
        expr: |-
          rdmawatch:link_finding{kind="link_gone"}
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} is down.'
          runbook: docs/runbook.md#rdmalinklost
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinklost'
      - alert: RdmaLinkDegraded
        expr: |-
          rdmawatch:link_finding{health!="healthy", kind!~"physical_errors|fec_corrections|threshold|flapping|recurring|link_gone|link_fell|disabled|high_ber|module_alarm|weak_lane"}
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} is degraded: {{ $labels.kind }}.'
          runbook: docs/runbook.md#rdmalinkdegraded
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinkdegraded'
      # A link whose ordinary counters show the same errors has RdmaLinkErrors.
      - alert: RdmaCableBitErrors
        expr: |-
          rdmawatch:link_finding{kind="high_ber"}
          unless on (cluster, a_guid, a_port) rdmawatch_link_finding{kind="physical_errors"}
        for: 2m
        labels:
          severity: '{{ if eq $labels.health "unhealthy" }}critical{{ else }}warning{{ end }}'
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} is past its limit of bit errors.'
          runbook: docs/runbook.md#rdmacablebiterrors
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmacablebiterrors'
      - alert: RdmaCableModuleFault
        expr: |-
          rdmawatch:link_finding{kind=~"module_alarm|weak_lane"}
        for: 10m
        labels:
          severity: '{{ if eq $labels.health "unhealthy" }}critical{{ else }}warning{{ end }}'
        annotations:
          summary: 'The link between {{ $labels.a_name }} port {{ $labels.a_port }} and {{ $labels.b_name }} port {{ $labels.b_port }} has a failing module or fibre: {{ $labels.kind }}.'
          runbook: docs/runbook.md#rdmacablemodulefault
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmacablemodulefault'
      - alert: RdmaSwitchLost
        expr: |-
          max by (cluster, kind, health, id, name) (
            rdmawatch_fabric_finding{kind="switch_gone"}
          )
          unless on (cluster, id) rdmawatch_fabric_incident_member
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'Switch {{ $labels.name }} is gone from the fabric.'
          runbook: docs/runbook.md#rdmaswitchlost
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaswitchlost'
      # The hosts are in the summary and not in a label, so that the alert goes on while they come and go.
      - alert: RdmaManySwitchesLost
        expr: |-
          sum by (cluster, kind, switch) (max by (cluster, kind, switch, since) (rdmawatch_fabric_incident{kind="switches_lost"}))
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $value }} switches were lost together.{{ range printf "max by (hosts) (rdmawatch_fabric_incident{cluster=%q, kind=%q, switch=%q})" $labels.cluster $labels.kind $labels.switch | query }}{{ with .Labels.hosts }} Hosts: {{ . }}.{{ end }}{{ end }}'
          runbook: docs/runbook.md#rdmamanyswitcheslost
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmamanyswitcheslost'
      - alert: RdmaManyLinksLost
        expr: |-
          sum by (cluster, kind, switch) (max by (cluster, kind, switch, since) (rdmawatch_fabric_incident{kind="links_lost"}))
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: '{{ $value }} links of {{ $labels.switch }} were lost together.{{ range printf "max by (hosts) (rdmawatch_fabric_incident{cluster=%q, kind=%q, switch=%q})" $labels.cluster $labels.kind $labels.switch | query }}{{ with .Labels.hosts }} Hosts: {{ . }}.{{ end }}{{ end }}'
          runbook: docs/runbook.md#rdmamanylinkslost
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmamanylinkslost'
      # Long enough for them to reboot.
      - alert: RdmaManyHostsLost
        expr: |-
          sum by (cluster, kind, switch) (max by (cluster, kind, switch, since) (rdmawatch_fabric_incident{kind="hosts_lost"}))
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: '{{ $value }} hosts left the fabric together.{{ range printf "max by (hosts) (rdmawatch_fabric_incident{cluster=%q, kind=%q, switch=%q})" $labels.cluster $labels.kind $labels.switch | query }}{{ with .Labels.hosts }} Hosts: {{ . }}.{{ end }}{{ end }}'
          runbook: docs/runbook.md#rdmamanyhostslost
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmamanyhostslost'
      # It is unresponsive only if it responds to no sweeper.
      - alert: RdmaSwitchSilent
        expr: |-
          (min by (cluster, guid) (infiniband_switch_collect_timeout{collector=~"switch(-runonce)?"}) == 1)
          * on (cluster, guid) group_left (switch) rdmawatch:switch:info
          unless on (cluster, guid) rdmawatch_silenced_switch
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'Switch {{ $labels.switch }} gives no counters.'
          runbook: docs/runbook.md#rdmaswitchsilent
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaswitchsilent'
      - alert: RdmaSwitchSupplyFailed
        expr: |-
          max by (cluster, guid, psu) (
            infiniband_switch_power_supply_status_info{status!="OK"}
            or infiniband_switch_power_supply_dc_power_status_info{status!="OK"}
          )
          * on (cluster, guid) group_left (switch) rdmawatch:switch:info
          unless on (cluster, guid) rdmawatch_silenced_switch
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'Power supply {{ $labels.psu }} of switch {{ $labels.switch }} has failed or has no AC power.'
          runbook: docs/runbook.md#rdmaswitchsupplyfailed
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaswitchsupplyfailed'
      - alert: RdmaSwitchFanFailed
        expr: |-
          max by (cluster, guid, psu) (
            infiniband_switch_fan_status_info{status!="OK"}
            or infiniband_switch_power_supply_fan_status_info{status!="OK"}
          )
          * on (cluster, guid) group_left (switch) rdmawatch:switch:info
          unless on (cluster, guid) rdmawatch_silenced_switch
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'A fan{{ with $labels.psu }} in power supply {{ . }}{{ end }} of switch {{ $labels.switch }} has failed.'
          runbook: docs/runbook.md#rdmaswitchfanfailed
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaswitchfanfailed'
      - alert: RdmaNoSubnetManager
        expr: |-
          max by (cluster) (rdmawatch_fabric_finding{kind="no_subnet_manager"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'No master subnet manager responds.'
          runbook: docs/runbook.md#rdmanosubnetmanager
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmanosubnetmanager'
      - alert: RdmaFabricFault
        expr: |-
          max by (cluster, kind, health, id, name) (
            rdmawatch_fabric_finding{health!="healthy", kind!~"switch_gone|silent|no_subnet_manager|host_off|not_checked|supply_failed|fan_failed"}
          )
        for: 5m
        labels:
          severity: '{{ if eq $labels.health "unhealthy" }}critical{{ else }}warning{{ end }}'
        annotations:
          summary: 'The fabric has a fault: {{ $labels.kind }} ({{ $labels.name }}).'
          runbook: docs/runbook.md#rdmafabricfault
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmafabricfault'

      # Long enough for a host to reboot. Errors have the link alerts, and what is missing during planned work is no news.
      - alert: RdmaCablingWrong
        expr: |-
          count by (cluster, kind) (max by (cluster, kind, name) (
            rdmawatch_cabling_finding{kind!="high_error_count"}
            unless (rdmawatch_cabling_finding{kind=~"missing.*|fewer_uplinks|not_checked"} and on (cluster, job, instance) rdmawatch_silenced_findings > 0)
          ))
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: 'The cabling is not as it should be: {{ $value }} of the kind {{ $labels.kind }}.'
          runbook: docs/runbook.md#rdmacablingwrong
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmacablingwrong'

  - name: rdmawatch-agents
    rules:
      # An agent is known by its job's name, or by what it served in the last day.
      - alert: RdmaAgentDown
        expr: |-
          label_replace(
            up{job=~".*rdmawatch.*"} == 0
            or (up == 0 and on (cluster, job, instance) last_over_time(rdmawatch_build_info[1d])),
            "host", "$1", "instance", "([A-Za-z][^.:]*).*"
          )
          unless on (cluster, host) (rdmawatch:host_in_outage or rdmawatch_silenced_host)
          unless on (cluster, job, instance) (last_over_time(rdmawatch_silence_end_timestamp_seconds{covers="this node"}[1d]) > time())
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'rdmawatch on {{ $labels.instance }} does not respond.'
          runbook: docs/runbook.md#rdmaagentdown
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaagentdown'
      - alert: RdmaSweepFailing
        expr: |-
          rdmawatch_source_success{source=~"fabric|ibswinfo"} == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot read its source {{ $labels.source }}.'
          runbook: docs/runbook.md#rdmasweepfailing
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmasweepfailing'
      - alert: RdmaSweepStale
        expr: |-
          rdmawatch_source_age_seconds{source="fabric"} > 300
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: 'The last sweep of {{ $labels.instance }} ended {{ $value | humanizeDuration }} ago.'
          runbook: docs/runbook.md#rdmasweepstale
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmasweepstale'
      # The links of a device that is reported as gone or unresponsive are unknown too, and have that alert.
      - alert: RdmaLinksUnchecked
        expr: |-
          rdmawatch_fabric_links{health="unknown"} > 0
          unless on (cluster, instance) rdmawatch_fabric_finding{kind=~"switch_gone|silent|host_off"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot read the counters of {{ $value }} links.'
          runbook: docs/runbook.md#rdmalinksunchecked
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalinksunchecked'
      - alert: RdmaCablesUnread
        expr: |-
          max by (cluster, instance) (rdmawatch_cable_devices{access="read"}) == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} is asked to read cables, and no device gives them.'
          runbook: docs/runbook.md#rdmacablesunread
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmacablesunread'
      # Not compared with time(), which a node's wrong clock would set off.
      - alert: RdmaVerdictStale
        expr: |-
          changes(rdmawatch_node_verdict_timestamp_seconds[10m]) == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'The verdict of {{ $labels.instance }} is no longer renewed.'
          runbook: docs/runbook.md#rdmaverdictstale
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmaverdictstale'
      - alert: RdmaLookupFailing
        expr: |-
          rdmawatch_source_success{source=~"imds|kubelet|kubernetes_api"} == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot look up ENIs or pods: {{ $labels.source }} fails.'
          runbook: docs/runbook.md#rdmalookupfailing
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmalookupfailing'
      - alert: RdmaCloudWatchFailing
        expr: |-
          rdmawatch_cloudwatch_success == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot deliver its records to CloudWatch.'
          runbook: docs/runbook.md#rdmacloudwatchfailing
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmacloudwatchfailing'
      - alert: RdmaStateNotSaved
        expr: |-
          rdmawatch_state_faults > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot store its state or events.'
          runbook: docs/runbook.md#rdmastatenotsaved
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmastatenotsaved'

  - name: rdmawatch-drain
    rules:
      - alert: RdmaDrainCapReached
        expr: |-
          rdmawatch_drain_capped_hosts > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'The cap on drained hosts is reached, and {{ $value }} more are condemned. This looks like one common cause.'
          runbook: docs/runbook.md#rdmadraincapreached
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmadraincapreached'
      - alert: RdmaDrainFailing
        expr: |-
          rdmawatch_drain_success == 0 or time() - rdmawatch_drain_run_timestamp_seconds > 900
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'rdmawatch drain on {{ $labels.instance }} cannot act, or no longer runs.'
          runbook: docs/runbook.md#rdmadrainfailing
          runbook_url: '{{ range query "rdmawatch:runbook:info" }}{{ .Labels.url }}{{ end }}#rdmadrainfailing'
