# For promtool. Each alert fires on its own series beside ones that must not set it off, and then clears.
rule_files: [../../../../integrations/prometheus/rdmawatch.rules.yml]
evaluation_interval: 1m
tests:
  - name: RdmaNodeUnhealthy
    interval: 1m
    input_series:
      - series: 'rdmawatch_node_finding{verdict="unhealthy", instance="n1", kind="flapping", device="mlx5_0", port="1"}'
        values: 1x29 stale
      - series: 'rdmawatch_node_finding{instance="n2", verdict="degraded", kind="link_fell"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaNodeUnhealthy
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", kind: "flapping", device: "mlx5_0", port: "1", severity: "critical"}
            exp_annotations:
              summary: 'n1 is not fit to run a job: flapping on mlx5_0.'
              runbook: docs/runbook.md#rdmanodeunhealthy
              runbook_url: '#rdmanodeunhealthy'
      - {alertname: RdmaNodeUnhealthy, eval_time: 45m, exp_alerts: []}

  - name: RdmaNodeDegraded
    interval: 1m
    input_series:
      - series: 'rdmawatch_node_finding{verdict="degraded", instance="n1", kind="link_errors", device="mlx5_0", port="1"}'
        values: 1x29 stale
      - series: 'rdmawatch_node_finding{instance="n2", verdict="unknown", kind="link_fell"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaNodeDegraded
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", kind: "link_errors", device: "mlx5_0", port: "1", severity: "warning"}
            exp_annotations:
              summary: 'n1 is degraded: link_errors on mlx5_0.'
              runbook: docs/runbook.md#rdmanodedegraded
              runbook_url: '#rdmanodedegraded'
      - {alertname: RdmaNodeDegraded, eval_time: 45m, exp_alerts: []}

  - name: RdmaNodeUnchecked
    interval: 1m
    input_series:
      - series: 'rdmawatch_node_finding{verdict="unknown", instance="n1", kind="nothing_to_check"}'
        values: 1x29 stale
      - series: 'rdmawatch_node_finding{instance="n2", verdict="degraded", kind="link_fell"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaNodeUnchecked
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", kind: "nothing_to_check", severity: "warning"}
            exp_annotations:
              summary: 'n1 cannot be checked: nothing_to_check.'
              runbook: docs/runbook.md#rdmanodeunchecked
              runbook_url: '#rdmanodeunchecked'
      - {alertname: RdmaNodeUnchecked, eval_time: 45m, exp_alerts: []}

  - name: RdmaRocePausingSwitch
    interval: 1m
    input_series:
      - series: 'rdmawatch_node_finding{instance="n9", device="mlx5_0", port="1", kind="pausing_switch"}'
        values: 1x60
      - series: 'rdmawatch_port_info{instance="n9", device="mlx5_0", port="1"}'
        values: 1x60
      - series: 'rdmawatch_silenced_host{host="n9"}'
        values: 1x60
      - series: 'rdmawatch_node_finding{verdict="degraded", instance="n1", kind="pausing_switch", device="mlx5_0", port="1", counter="tx_prio3_pause_duration"}'
        values: 1x29 stale
      - series: 'rdmawatch_node_finding{verdict="degraded", instance="n1", kind="pausing_switch", device="mlx5_0", port="1", counter="tx_pause_storm_error_events"}'
        values: 1x29 stale
      - series: 'rdmawatch_port_info{instance="n1", device="mlx5_0", port="1"}'
        values: 1x60
      - series: 'rdmawatch_port_neighbor_info{instance="n1", device="mlx5_0", port="1", netdev="eth0", switch="leaf3", switch_port="swp7"}'
        values: 1x60
      - series: 'rdmawatch_node_finding{verdict="degraded", instance="n2", kind="pausing_switch", device="mlx5_1", port="1"}'
        values: 1x29 stale
      - series: 'rdmawatch_port_info{instance="n2", device="mlx5_1", port="1"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaRocePausingSwitch
        eval_time: 1m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", device: "mlx5_0", port: "1", switch: "leaf3", switch_port: "swp7", severity: "warning"}
            exp_annotations:
              summary: 'mlx5_0 on n1 keeps pausing its switch leaf3, port swp7.'
              runbook: docs/runbook.md#rdmarocepausingswitch
              runbook_url: '#rdmarocepausingswitch'
          - exp_labels: {instance: "n2", host: "n2", device: "mlx5_1", port: "1", severity: "warning"}
            exp_annotations:
              summary: 'mlx5_1 on n2 keeps pausing its switch.'
              runbook: docs/runbook.md#rdmarocepausingswitch
              runbook_url: '#rdmarocepausingswitch'
      - {alertname: RdmaNodeDegraded, eval_time: 29m, exp_alerts: []}
      - {alertname: RdmaRocePausingSwitch, eval_time: 45m, exp_alerts: []}

  - name: RdmaEfaDrops
    interval: 1m
    input_series:
      - series: 'node_infiniband_efa_rx_drops_total{instance="n9", job="agent", device="rdmap19s0", port="1"}'
        values: 0+120x60
      - series: 'rdmawatch_port_info{instance="n9", job="agent", device="rdmap19s0", port="1"}'
        values: 1x60
      - series: 'rdmawatch_silence_end_timestamp_seconds{instance="n9", job="agent", covers="this node"}'
        values: 1x60
      - series: 'node_infiniband_efa_rx_drops_total{instance="n1", job="agent", device="rdmap19s0", port="1"}'
        values: 0+120x30 3600x30
      - series: 'node_infiniband_efa_rx_drops_total{instance="n1", job="node", device="rdmap19s0", port="1"}'
        values: 0+120x60
      - series: 'node_infiniband_efa_rx_drops_total{instance="n1", job="agent", device="rdmap20s0", port="1"}'
        values: 0+90x60
      - series: 'rdmawatch_port_info{eni_id="eni-1", instance="n1", job="agent", device="rdmap19s0", port="1"}'
        values: 1x60
      - series: 'rdmawatch_port_info{instance="n1", job="agent", device="rdmap20s0", port="1"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaEfaDrops
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", job: "agent", device: "rdmap19s0", port: "1", eni_id: "eni-1", severity: "warning"}
            exp_annotations:
              summary: 'rdmap19s0 (eni-1) on n1 drops 120 packets a minute.'
              runbook: docs/runbook.md#rdmaefadrops
              runbook_url: '#rdmaefadrops'
      - {alertname: RdmaEfaDrops, eval_time: 45m, exp_alerts: []}

  - name: RdmaEfaRetransmits
    interval: 1m
    input_series:
      - series: 'node_infiniband_efa_retrans_packets_total{instance="n1", job="agent", device="rdmap19s0", port="1"}'
        values: 0+1200x30 36000x30
      - series: 'node_infiniband_port_packets_transmitted_total{instance="n1", job="agent", device="rdmap19s0", port="1"}'
        values: 0+60000x60
      - series: 'node_infiniband_efa_retrans_packets_total{instance="n1", job="agent", device="rdmap20s0", port="1"}'
        values: 0+60x60
      - series: 'node_infiniband_port_packets_transmitted_total{instance="n1", job="agent", device="rdmap20s0", port="1"}'
        values: 0+120x60
      - series: 'rdmawatch_port_info{instance="n1", job="agent", device="rdmap19s0", port="1"}'
        values: 1x60
      - series: 'rdmawatch_port_info{instance="n1", job="agent", device="rdmap20s0", port="1"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaEfaRetransmits
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", job: "agent", device: "rdmap19s0", port: "1", severity: "warning"}
            exp_annotations:
              summary: 'rdmap19s0 on n1 retransmits 2% of its packets.'
              runbook: docs/runbook.md#rdmaefaretransmits
              runbook_url: '#rdmaefaretransmits'
      - {alertname: RdmaEfaRetransmits, eval_time: 45m, exp_alerts: []}

  - name: RdmaLinkErrors
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="physical_errors", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{instance="s2", kind="physical_errors", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="link_fell", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaLinkErrors
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "physical_errors", health: "unhealthy", severity: "critical"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 damages data: physical_errors.'
              runbook: docs/runbook.md#rdmalinkerrors
              runbook_url: '#rdmalinkerrors'
      - {alertname: RdmaLinkErrors, eval_time: 45m, exp_alerts: []}

  - name: RdmaLinkFlapping
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="flapping", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{instance="s2", kind="flapping", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="link_fell", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaLinkFlapping
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "flapping", health: "unhealthy", severity: "critical"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 is flapping.'
              runbook: docs/runbook.md#rdmalinkflapping
              runbook_url: '#rdmalinkflapping'
      - {alertname: RdmaLinkFlapping, eval_time: 45m, exp_alerts: []}

  - name: RdmaLinkLost
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="link_gone", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{instance="s2", kind="link_gone", health="unhealthy", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="link_fell", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaLinkLost
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "link_gone", health: "unhealthy", severity: "critical"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 is down.'
              runbook: docs/runbook.md#rdmalinklost
              runbook_url: '#rdmalinklost'
      - {alertname: RdmaLinkLost, eval_time: 45m, exp_alerts: []}

  - name: RdmaLinkDegraded
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="narrow", health="degraded", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{instance="s2", kind="narrow", health="degraded", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="congestion", health="healthy"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaLinkDegraded
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "narrow", health: "degraded", severity: "warning"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 is degraded: narrow.'
              runbook: docs/runbook.md#rdmalinkdegraded
              runbook_url: '#rdmalinkdegraded'
      - {alertname: RdmaLinkDegraded, eval_time: 45m, exp_alerts: []}

  - name: RdmaCableBitErrors
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="high_ber", health="degraded", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="high_ber", health="degraded", a_guid="0xc", a_port="1"}'
        values: 1x60
      - series: 'rdmawatch_link_finding{kind="physical_errors", health="degraded", a_guid="0xc", a_port="1"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaCableBitErrors
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "high_ber", health: "degraded", severity: "warning"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 is past its limit of bit errors.'
              runbook: docs/runbook.md#rdmacablebiterrors
              runbook_url: '#rdmacablebiterrors'
      - {alertname: RdmaLinkDegraded, eval_time: 29m, exp_alerts: []}
      - {alertname: RdmaCableBitErrors, eval_time: 45m, exp_alerts: []}

  - name: RdmaCableModuleFault
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{instance="s1", kind="weak_lane", health="degraded", a_guid="0xa", a_name="node058 mlx5_0", a_port="1", b_guid="0xb", b_name="leaf08", b_port="2"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding{kind="high_ber", health="degraded", a_guid="0xc", a_port="1"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaCableModuleFault
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0xa", a_name: "node058 mlx5_0", a_port: "1", b_guid: "0xb", b_name: "leaf08", b_port: "2", kind: "weak_lane", health: "degraded", severity: "warning"}
            exp_annotations:
              summary: 'The link between node058 mlx5_0 port 1 and leaf08 port 2 has a failing module or fibre: weak_lane.'
              runbook: docs/runbook.md#rdmacablemodulefault
              runbook_url: '#rdmacablemodulefault'
      - {alertname: RdmaLinkDegraded, eval_time: 29m, exp_alerts: []}
      - {alertname: RdmaCableModuleFault, eval_time: 45m, exp_alerts: []}

  - name: RdmaCablingWrong
    interval: 1m
    input_series:
      - series: 'rdmawatch_cabling_finding{instance="s1", kind="wrong_rail", health="degraded", name="gpu046"}'
        values: 1x39 stale
      - series: 'rdmawatch_cabling_finding{instance="s2", kind="wrong_rail", health="degraded", name="gpu046"}'
        values: 1x39 stale
      - series: 'rdmawatch_cabling_finding{instance="s1", kind="missing_rail", health="degraded", name="rebooting"}'
        values: _x25 1x10 stale
      - series: 'rdmawatch_cabling_finding{instance="s1", kind="high_error_count", health="degraded", name="gpu010 mlx5_3"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaCablingWrong
        eval_time: 35m
        exp_alerts:
          - exp_labels: {kind: "wrong_rail", severity: "warning"}
            exp_annotations:
              summary: 'The cabling is not as it should be: 1 of the kind wrong_rail.'
              runbook: docs/runbook.md#rdmacablingwrong
              runbook_url: '#rdmacablingwrong'
      - {alertname: RdmaCablingWrong, eval_time: 45m, exp_alerts: []}

  - name: RdmaCablesUnread
    interval: 1m
    input_series:
      - series: 'rdmawatch_cable_devices{instance="s1", access="read"}'
        values: 0x39 114x20
      - series: 'rdmawatch_cable_devices{instance="s1", access="unresponsive"}'
        values: 114x39 0x20
    alert_rule_test:
      - alertname: RdmaCablesUnread
        eval_time: 35m
        exp_alerts:
          - exp_labels: {instance: "s1", severity: "warning"}
            exp_annotations:
              summary: 's1 is asked to read cables, and no device gives them.'
              runbook: docs/runbook.md#rdmacablesunread
              runbook_url: '#rdmacablesunread'
      - {alertname: RdmaCablesUnread, eval_time: 45m, exp_alerts: []}

  - name: RdmaSwitchLost
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_finding{instance="s1", kind="switch_gone", health="unhealthy", id="0xb", name="leaf08"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_finding{instance="s2", kind="switch_gone", health="unhealthy", id="0xb", name="leaf08"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_finding{kind="host_off", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaSwitchLost
        eval_time: 29m
        exp_alerts:
          - exp_labels: {kind: "switch_gone", health: "unhealthy", id: "0xb", name: "leaf08", severity: "critical"}
            exp_annotations:
              summary: 'Switch leaf08 is gone from the fabric.'
              runbook: docs/runbook.md#rdmaswitchlost
              runbook_url: '#rdmaswitchlost'
      - {alertname: RdmaSwitchLost, eval_time: 45m, exp_alerts: []}

  - name: RdmaSwitchSilent
    interval: 1m
    input_series:
      - series: 'infiniband_switch_info{instance="s1", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_info{instance="s2", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_collect_timeout{instance="s1", guid="0xb", collector="switch"}'
        values: 1x60
      - series: 'infiniband_switch_collect_timeout{instance="s2", guid="0xb", collector="switch"}'
        values: 1x29 0x30
      - series: 'infiniband_switch_collect_timeout{instance="s1", guid="0xb", collector="ibswinfo"}'
        values: 0x60
    alert_rule_test:
      - alertname: RdmaSwitchSilent
        eval_time: 29m
        exp_alerts:
          - exp_labels: {guid: "0xb", switch: "leaf08", severity: "warning"}
            exp_annotations:
              summary: 'Switch leaf08 gives no counters.'
              runbook: docs/runbook.md#rdmaswitchsilent
              runbook_url: '#rdmaswitchsilent'
      - {alertname: RdmaSwitchSilent, eval_time: 45m, exp_alerts: []}

  - name: RdmaSwitchSupplyFailed
    interval: 1m
    input_series:
      - series: 'infiniband_switch_info{instance="s1", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_info{instance="s2", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_power_supply_dc_power_status_info{instance="s1", guid="0xb", psu="1", status="ERROR"}'
        values: 1x29 stale
      - series: 'infiniband_switch_power_supply_dc_power_status_info{instance="s2", guid="0xb", psu="1", status="ERROR"}'
        values: 1x29 stale
      - series: 'infiniband_switch_power_supply_status_info{guid="0xb", psu="0", status="OK"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaSwitchSupplyFailed
        eval_time: 29m
        exp_alerts:
          - exp_labels: {guid: "0xb", switch: "leaf08", psu: "1", severity: "warning"}
            exp_annotations:
              summary: 'Power supply 1 of switch leaf08 has failed or has no AC power.'
              runbook: docs/runbook.md#rdmaswitchsupplyfailed
              runbook_url: '#rdmaswitchsupplyfailed'
      - {alertname: RdmaSwitchSupplyFailed, eval_time: 45m, exp_alerts: []}

  - name: RdmaSwitchFanFailed
    interval: 1m
    input_series:
      - series: 'infiniband_switch_info{instance="s1", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_info{instance="s2", guid="0xb", switch="leaf08"}'
        values: 1x60
      - series: 'infiniband_switch_fan_status_info{instance="s1", guid="0xb", status="ERROR"}'
        values: 1x29 stale
      - series: 'infiniband_switch_fan_status_info{instance="s2", guid="0xb", status="ERROR"}'
        values: 1x29 stale
      - series: 'infiniband_switch_power_supply_fan_status_info{guid="0xb", psu="0", status="OK"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaSwitchFanFailed
        eval_time: 29m
        exp_alerts:
          - exp_labels: {guid: "0xb", switch: "leaf08", severity: "warning"}
            exp_annotations:
              summary: 'A fan of switch leaf08 has failed.'
              runbook: docs/runbook.md#rdmaswitchfanfailed
              runbook_url: '#rdmaswitchfanfailed'
      - {alertname: RdmaSwitchFanFailed, eval_time: 45m, exp_alerts: []}

  - name: RdmaNoSubnetManager
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_finding{instance="s1", cluster="east", kind="no_subnet_manager"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_finding{instance="s2", cluster="east", kind="no_subnet_manager"}'
        values: 1x29 stale
    alert_rule_test:
      - alertname: RdmaNoSubnetManager
        eval_time: 29m
        exp_alerts:
          - exp_labels: {cluster: "east", severity: "critical"}
            exp_annotations:
              summary: 'No master subnet manager responds.'
              runbook: docs/runbook.md#rdmanosubnetmanager
              runbook_url: '#rdmanosubnetmanager'
      - {alertname: RdmaNoSubnetManager, eval_time: 45m, exp_alerts: []}

  - name: RdmaFabricFault
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_finding{instance="s1", kind="untraced_damage", health="degraded", id="0xb", name="leaf08"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_finding{instance="s2", kind="untraced_damage", health="degraded", id="0xb", name="leaf08"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_finding{kind="host_off", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaFabricFault
        eval_time: 29m
        exp_alerts:
          - exp_labels: {kind: "untraced_damage", health: "degraded", id: "0xb", name: "leaf08", severity: "warning"}
            exp_annotations:
              summary: 'The fabric has a fault: untraced_damage (leaf08).'
              runbook: docs/runbook.md#rdmafabricfault
              runbook_url: '#rdmafabricfault'
      - {alertname: RdmaFabricFault, eval_time: 45m, exp_alerts: []}

  - name: RdmaLinksUnchecked
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_links{instance="s1", health="unknown"}'
        values: 192x29 0x30
      - series: 'rdmawatch_fabric_links{instance="s2", health="unknown"}'
        values: 16x60
      - series: 'rdmawatch_fabric_finding{instance="s2", kind="silent", health="degraded"}'
        values: 1x60
    alert_rule_test:
      - alertname: RdmaLinksUnchecked
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "s1", health: "unknown", severity: "warning"}
            exp_annotations:
              summary: 's1 cannot read the counters of 192 links.'
              runbook: docs/runbook.md#rdmalinksunchecked
              runbook_url: '#rdmalinksunchecked'
      - {alertname: RdmaLinksUnchecked, eval_time: 45m, exp_alerts: []}

  - name: RdmaAgentDown
    interval: 1m
    input_series:
      - series: 'up{instance="n1", job="agent"}'
        values: 1x4 0x24 1x30
      - series: 'rdmawatch_build_info{instance="n1", job="agent"}'
        values: 1x4 stale _x24 1x30
      - series: 'up{instance="n1", job="node"}'
        values: 0x60
    alert_rule_test:
      - alertname: RdmaAgentDown
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", host: "n1", job: "agent", severity: "warning"}
            exp_annotations:
              summary: 'rdmawatch on n1 does not respond.'
              runbook: docs/runbook.md#rdmaagentdown
              runbook_url: '#rdmaagentdown'
      - {alertname: RdmaAgentDown, eval_time: 45m, exp_alerts: []}

  - name: RdmaSweepFailing
    interval: 1m
    input_series:
      - series: 'rdmawatch_source_success{instance="n1", job="agent", source="fabric"}'
        values: 0x29 1x30
      - series: 'rdmawatch_source_success{source="imds"}'
        values: 0x60
    alert_rule_test:
      - alertname: RdmaSweepFailing
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", source: "fabric", severity: "warning"}
            exp_annotations:
              summary: 'n1 cannot read its source fabric.'
              runbook: docs/runbook.md#rdmasweepfailing
              runbook_url: '#rdmasweepfailing'
      - {alertname: RdmaSweepFailing, eval_time: 45m, exp_alerts: []}

  - name: RdmaSweepStale
    interval: 1m
    input_series:
      - series: 'rdmawatch_source_age_seconds{instance="n1", job="agent", source="fabric"}'
        values: 0+60x29 0x30
      - series: 'rdmawatch_source_age_seconds{source="ibswinfo"}'
        values: 900x60
    alert_rule_test:
      - alertname: RdmaSweepStale
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", source: "fabric", severity: "warning"}
            exp_annotations:
              summary: 'The last sweep of n1 ended 29m 0s ago.'
              runbook: docs/runbook.md#rdmasweepstale
              runbook_url: '#rdmasweepstale'
      - {alertname: RdmaSweepStale, eval_time: 45m, exp_alerts: []}

  - name: RdmaVerdictStale
    interval: 1m
    input_series:
      - series: 'rdmawatch_node_verdict_timestamp_seconds{instance="n1", job="agent"}'
        values: 0x29 1800+60x30
    alert_rule_test:
      - alertname: RdmaVerdictStale
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", severity: "warning"}
            exp_annotations:
              summary: 'The verdict of n1 is no longer renewed.'
              runbook: docs/runbook.md#rdmaverdictstale
              runbook_url: '#rdmaverdictstale'
      - {alertname: RdmaVerdictStale, eval_time: 45m, exp_alerts: []}

  - name: RdmaLookupFailing
    interval: 1m
    input_series:
      - series: 'rdmawatch_source_success{instance="n1", job="agent", source="kubelet"}'
        values: 0x29 1x30
      - series: 'rdmawatch_source_success{source="fabric"}'
        values: 0x60
    alert_rule_test:
      - alertname: RdmaLookupFailing
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", source: "kubelet", severity: "warning"}
            exp_annotations:
              summary: 'n1 cannot look up ENIs or pods: kubelet fails.'
              runbook: docs/runbook.md#rdmalookupfailing
              runbook_url: '#rdmalookupfailing'
      - {alertname: RdmaLookupFailing, eval_time: 45m, exp_alerts: []}

  - name: RdmaCloudWatchFailing
    interval: 1m
    input_series:
      - series: 'rdmawatch_cloudwatch_success{instance="n1", job="agent"}'
        values: 0x29 1x30
    alert_rule_test:
      - alertname: RdmaCloudWatchFailing
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", severity: "warning"}
            exp_annotations:
              summary: 'n1 cannot deliver its records to CloudWatch.'
              runbook: docs/runbook.md#rdmacloudwatchfailing
              runbook_url: '#rdmacloudwatchfailing'
      - {alertname: RdmaCloudWatchFailing, eval_time: 45m, exp_alerts: []}

  - name: RdmaStateNotSaved
    interval: 1m
    input_series:
      - series: 'rdmawatch_state_faults{instance="n1", job="agent"}'
        values: 1x29 0x30
    alert_rule_test:
      - alertname: RdmaStateNotSaved
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "n1", job: "agent", severity: "warning"}
            exp_annotations:
              summary: 'n1 cannot store its state or events.'
              runbook: docs/runbook.md#rdmastatenotsaved
              runbook_url: 'http://n1:9315/runbook#rdmastatenotsaved'
      - {alertname: RdmaStateNotSaved, eval_time: 45m, exp_alerts: []}

  - name: a node_exporter, a second sweeper, a second container and a shared device double nothing
    interval: 1m
    input_series:
      - series: 'node_infiniband_port_data_transmitted_bytes_total{instance="n1", job="agent", device="own", port="1"}'
        values: 0+600x10
      - series: 'node_infiniband_port_data_transmitted_bytes_total{instance="n1", job="agent", device="shared", port="1"}'
        values: 0+600x10
      - series: 'node_infiniband_port_data_transmitted_bytes_total{instance="n1:9100", job="node", device="own", port="1"}'
        values: 0+600x10
      - series: 'node_infiniband_port_data_transmitted_bytes_total{instance="n1", job="node", device="own", port="1"}'
        values: 0+600x10
      - series: 'infiniband_switch_port_transmit_data_bytes_total{instance="s1", guid="0xb", port="1"}'
        values: 0+600x10
      - series: 'infiniband_switch_port_transmit_data_bytes_total{instance="s2", guid="0xb", port="1"}'
        values: 0+600x10
      - series: 'node_infiniband_port_data_received_bytes_total{instance="n1", job="agent", device="own", port="1"}'
        values: 0+1200x10
      - series: 'node_infiniband_port_data_received_bytes_total{instance="n1", job="agent", device="shared", port="1"}'
        values: 0+1200x10
      - series: 'node_infiniband_port_data_received_bytes_total{instance="n1:9100", job="node", device="own", port="1"}'
        values: 0+1200x10
      - series: 'node_infiniband_port_data_received_bytes_total{instance="n1", job="node", device="own", port="1"}'
        values: 0+1200x10
      - series: 'infiniband_switch_port_receive_data_bytes_total{instance="s1", guid="0xb", port="1"}'
        values: 0+1200x10
      - series: 'infiniband_switch_port_receive_data_bytes_total{instance="s2", guid="0xb", port="1"}'
        values: 0+1200x10
      - series: 'rdmawatch_devices{instance="n1", job="agent"}'
        values: 2x10
      - series: 'rdmawatch_device_pods{device="own", instance="n1", job="agent"}'
        values: 1x10
      - series: 'rdmawatch_device_pods{device="shared", instance="n1", job="agent"}'
        values: 2x10
      - series: 'rdmawatch_device_pod_info{device="own", namespace="ml", pod="a", container="main", instance="n1", job="agent"}'
        values: 1x10
      - series: 'rdmawatch_device_pod_info{device="own", namespace="ml", pod="a", container="sidecar", instance="n1", job="agent"}'
        values: 1x10
      - series: 'rdmawatch_device_pod_info{device="shared", namespace="ml", pod="a", container="main", instance="n1", job="agent"}'
        values: 1x10
      - series: 'rdmawatch_device_pod_info{device="shared", namespace="ml", pod="b", container="main", instance="n1", job="agent"}'
        values: 1x10
    promql_expr_test:
      - expr: sum(rdmawatch:port_transmit_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 20}]
      - expr: sum(rdmawatch:pod_transmit_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 10}]
      - expr: sum(rdmawatch:switch_transmit_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 10}]
      - expr: sum(rdmawatch:port_receive_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 40}]
      - expr: sum(rdmawatch:pod_receive_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 20}]
      - expr: sum(rdmawatch:switch_receive_bytes:rate5m)
        eval_time: 10m
        exp_samples: [{labels: '{}', value: 20}]

  - name: RdmaLinkKeepsGoingDown
    interval: 1m
    input_series:
      - series: 'rdmawatch_link_finding{kind="recurring", health="degraded", a_guid="0x1", a_name="gpu1 mlx5_0", a_port="1", b_guid="0x2", b_name="leaf1", b_port="7"}'
        values: 1x29 stale
      - series: 'rdmawatch_link_finding_host{a_guid="0x1", a_port="1", host="gpu1"}'
        values: 1x29 stale
    alert_rule_test:
      - alertname: RdmaLinkKeepsGoingDown
        eval_time: 29m
        exp_alerts:
          - exp_labels: {a_guid: "0x1", a_name: "gpu1 mlx5_0", a_port: "1", b_guid: "0x2", b_name: "leaf1", b_port: "7", host: "gpu1", kind: "recurring", health: "degraded", severity: "warning"}
            exp_annotations:
              summary: 'The link between gpu1 mlx5_0 port 1 and leaf1 port 7 goes down every few hours.'
              runbook: docs/runbook.md#rdmalinkkeepsgoingdown
              runbook_url: '#rdmalinkkeepsgoingdown'
      - {alertname: RdmaLinkKeepsGoingDown, eval_time: 45m, exp_alerts: []}
      - {alertname: RdmaLinkDegraded, eval_time: 29m, exp_alerts: []}

  - name: RdmaManySwitchesLost
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_incident{kind="switches_lost", since="a"}'
        values: 4x29 stale
      - series: 'rdmawatch_fabric_finding{kind="switch_gone", id="0x2"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_incident_member{id="0x2"}'
        values: 1x29 stale
    alert_rule_test:
      - alertname: RdmaManySwitchesLost
        eval_time: 29m
        exp_alerts:
          - exp_labels: {kind: "switches_lost", severity: "critical"}
            exp_annotations:
              summary: '4 switches were lost together.'
              runbook: docs/runbook.md#rdmamanyswitcheslost
              runbook_url: '#rdmamanyswitcheslost'
      - {alertname: RdmaManySwitchesLost, eval_time: 45m, exp_alerts: []}
      - {alertname: RdmaSwitchLost, eval_time: 29m, exp_alerts: []}

  - name: RdmaManyLinksLost
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_incident{kind="links_lost", switch="leaf1", hosts="gpu[1-5]", instance="s1"}'
        values: 5x29 stale
      - series: 'rdmawatch_fabric_incident{kind="links_lost", switch="leaf1", hosts="gpu[1-5]", instance="s2"}'
        values: 5x29 stale
      - series: 'rdmawatch_link_finding{kind="link_gone", health="unhealthy", a_guid="0x1", a_name="gpu1 mlx5_0", a_port="1", b_guid="0x2", b_name="leaf1", b_port="7"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_incident_member{a_guid="0x1", a_port="1"}'
        values: 1x29 stale
      - series: 'rdmawatch_fabric_host_finding{host="gpu1", kind="link_gone", incident="links_lost"}'
        values: 1x29 stale
      - series: 'rdmawatch_node_finding{instance="gpu1.example:9315", kind="port_down", verdict="unhealthy"}'
        values: 1x29 stale
    alert_rule_test:
      - alertname: RdmaManyLinksLost
        eval_time: 29m
        exp_alerts:
          - exp_labels: {kind: "links_lost", switch: "leaf1", severity: "critical"}
            exp_annotations:
              summary: '5 links of leaf1 were lost together. Hosts: gpu[1-5].'
              runbook: docs/runbook.md#rdmamanylinkslost
              runbook_url: '#rdmamanylinkslost'
      - {alertname: RdmaManyLinksLost, eval_time: 45m, exp_alerts: []}
      - {alertname: RdmaLinkLost, eval_time: 29m, exp_alerts: []}
      - {alertname: RdmaNodeUnhealthy, eval_time: 29m, exp_alerts: []}
    promql_expr_test:
      - expr: rdmawatch:host_unfit
        eval_time: 29m
        exp_samples:
          - {labels: 'rdmawatch:host_unfit{host="gpu1", kind="link_gone", seen_by="fabric"}', value: 1}
          - {labels: 'rdmawatch:host_unfit{host="gpu1", kind="port_down", name=" ", seen_by="node"}', value: 1}

  - name: RdmaManyHostsLost
    interval: 1m
    input_series:
      - series: 'rdmawatch_fabric_incident{kind="hosts_lost", hosts="gpu[001-500]"}'
        values: 500x29 stale
      - series: 'rdmawatch_fabric_host_finding{host="gpu001", kind="host_off", incident="hosts_lost"}'
        values: 1x29 stale
      - series: 'up{job="rdmawatch", instance="gpu001:9315"}'
        values: 0x29
      - series: 'up{job="rdmawatch", instance="gpu777:9315"}'
        values: 0x29
      - series: 'rdmawatch_silenced_host{host="gpu777"}'
        values: 1x29 stale
    alert_rule_test:
      - alertname: RdmaManyHostsLost
        eval_time: 29m
        exp_alerts:
          - exp_labels: {kind: "hosts_lost", severity: "critical"}
            exp_annotations:
              summary: '500 hosts left the fabric together. Hosts: gpu[001-500].'
              runbook: docs/runbook.md#rdmamanyhostslost
              runbook_url: '#rdmamanyhostslost'
      - {alertname: RdmaManyHostsLost, eval_time: 45m, exp_alerts: []}
      - {alertname: RdmaAgentDown, eval_time: 29m, exp_alerts: []}

  - name: RdmaDrainCapReached
    interval: 1m
    input_series:
      - series: 'rdmawatch_drain_capped_hosts{instance="d"}'
        values: 30x29 0x30
    alert_rule_test:
      - alertname: RdmaDrainCapReached
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "d", severity: "critical"}
            exp_annotations:
              summary: 'The cap on drained hosts is reached, and 30 more are condemned. This looks like one common cause.'
              runbook: docs/runbook.md#rdmadraincapreached
              runbook_url: '#rdmadraincapreached'
      - {alertname: RdmaDrainCapReached, eval_time: 45m, exp_alerts: []}

  - name: RdmaDrainFailing
    interval: 1m
    input_series:
      - series: 'rdmawatch_drain_success{instance="d"}'
        values: 0x29 1x30
      - series: 'rdmawatch_drain_run_timestamp_seconds{instance="d"}'
        values: 0+60x60
    alert_rule_test:
      - alertname: RdmaDrainFailing
        eval_time: 29m
        exp_alerts:
          - exp_labels: {instance: "d", severity: "warning"}
            exp_annotations:
              summary: 'rdmawatch drain on d cannot act, or no longer runs.'
              runbook: docs/runbook.md#rdmadrainfailing
              runbook_url: '#rdmadrainfailing'
      - {alertname: RdmaDrainFailing, eval_time: 45m, exp_alerts: []}
