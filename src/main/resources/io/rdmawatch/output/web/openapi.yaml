openapi: 3.0.3
info:
  title: rdmawatch
  version: "1"
  description: >
    What the agent's own polls have left; no request starts a sweep or a reading. A value that is not known is left out,
    and is never zero. Later releases may add fields and kinds. Names come from the fabric, and are untrusted text.
servers:
  - url: ../..
paths:
  /api/v1/status:
    get:
      summary: The verdicts, the totals and the state of each source
      responses:
        "200": { description: The status, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/host:
    get:
      summary: This host's ports
      parameters:
        - $ref: "#/components/parameters/port"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of ports, content: { application/json: { schema: { $ref: "#/components/schemas/Host" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/host/hour:
    get:
      summary: The last hour of traffic and errors, in total and for each port
      parameters:
        - $ref: "#/components/parameters/port"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of ports, content: { application/json: { schema: { $ref: "#/components/schemas/Hour" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/host/counters:
    get:
      summary: Every counter of one port and of its device, with its meaning
      parameters:
        - { name: port, in: query, required: true, example: mlx5_0/1, schema: { type: string, maxLength: 200 } }
      responses:
        "200": { description: The counters, content: { application/json: { schema: { $ref: "#/components/schemas/HostCounters" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/links:
    get:
      summary: The fabric's links
      parameters:
        - { name: all, in: query, description: Also the links without a finding, schema: { type: boolean, default: false } }
        - { name: hosts, in: query, description: Only the links of these hosts, example: "node[001-008]", schema: { type: string } }
        - $ref: "#/components/parameters/device"
        - { name: health, in: query, explode: false, schema: { type: array, items: { $ref: "#/components/schemas/Health" } } }
        - { name: silenced, in: query, description: "Only the links that are silenced, or only the others", schema: { type: boolean } }
        - name: sort
          in: query
          description: The names of the ends a and b ascend; all else has the worst or the largest first. By default, links with findings come first, the worst first
          schema: { type: string, enum: [health, a, b, rate, load, errors] }
        - { name: reverse, in: query, schema: { type: boolean, default: false } }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of links, content: { application/json: { schema: { $ref: "#/components/schemas/Links" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/cables:
    get:
      summary: The installed cables, each in full, the least margin first
      description: Letter case does not matter in a parameter, and either end may meet it.
      parameters:
        - { name: hosts, in: query, description: Only the cables of these hosts, example: "node[001-008]", schema: { type: string } }
        - { name: switch, in: query, description: A device's name or GUID, schema: { type: string, maxLength: 200 } }
        - { name: part, in: query, description: Some of a part number, schema: { type: string, maxLength: 200 } }
        - { name: serial, in: query, description: "Some of a serial number, present or earlier", schema: { type: string, maxLength: 200 } }
        - { name: q, in: query, description: "Some of a name, a GUID, a vendor, a part number or a serial number; a port; or a pod", schema: { type: string, maxLength: 200 } }
        - { name: format, in: query, description: "csv gives all that match, as 'rdmawatch cables --format csv' does", schema: { type: string, enum: [json, csv], default: json } }
        - name: cable
          in: query
          description: A cable's or a link's id, a whole serial number, a host, or a device's name or GUID with /PORT or /LABEL
          schema: { type: string, maxLength: 200 }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of cables, content: { application/json: { schema: { $ref: "#/components/schemas/Cables" } }, text/csv: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/links/forget:
    post:
      summary: Forget links that were removed on purpose
      description: It needs authentication, or a request from the agent's own loopback.
      parameters:
        - name: link
          in: query
          required: true
          description: The word gone, a link's id, a host, or a device's name or GUID with /PORT or without
          schema: { type: string }
      responses:
        "200":
          description: How many were forgotten
          content:
            application/json:
              schema: { type: object, required: [forgotten], properties: { forgotten: { type: integer } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/links/repaired:
    post:
      summary: End the hold on what these hosts' links have counted
      description: It needs authentication, or a request from the agent's own loopback.
      parameters:
        - { name: hosts, in: query, required: true, description: "A hostlist", schema: { type: string } }
      responses:
        "200": { description: How many links start afresh, content: { application/json: { schema: { type: object, required: [repaired], properties: { repaired: { type: integer } } } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/links/history:
    get:
      summary: What was wrong with the fabric's links in some time, worst first
      parameters:
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of them, content: { application/json: { schema: { $ref: "#/components/schemas/History" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/links/counts:
    get:
      summary: The history of one of the fabric's links, with its errors and link-downs step by step
      parameters:
        - { name: id, in: query, required: true, description: "Its id", schema: { type: string } }
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200": { description: The history, content: { application/json: { schema: { $ref: "#/components/schemas/History" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/host/history:
    get:
      summary: What was wrong with this host's ports in some time, worst first
      parameters:
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of them, content: { application/json: { schema: { $ref: "#/components/schemas/History" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/host/counts:
    get:
      summary: The history of one of this host's ports, with its errors and link-downs step by step
      parameters:
        - { name: id, in: query, required: true, description: "Its id", schema: { type: string } }
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200": { description: The history, content: { application/json: { schema: { $ref: "#/components/schemas/History" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/jobs:
    get:
      summary: The jobs that the scheduler has told of
      parameters:
        - { name: id, in: query, description: "One job's runs", schema: { type: string } }
        - { name: q, in: query, description: "Some of an id, a name or a user; a host; or a pod", schema: { type: string, maxLength: 200 } }
        - { name: host, in: query, description: "Only the jobs on this host", schema: { type: string } }
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of jobs, content: { application/json: { schema: { $ref: "#/components/schemas/Jobs" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/explain:
    post:
      summary: Which link made a job fail or slow down, by this agent alone
      description: It changes nothing. The body may have 4 MiB.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Question" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Explanation" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/evidence:
    post:
      summary: What this agent knows of some hosts and a time
      description: It changes nothing.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Inquiry" } } } }
      responses:
        "200": { description: What the explain command joins with that of other agents, content: { application/json: { schema: { $ref: "#/components/schemas/Evidence" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/silences:
    get:
      summary: The silences that are in force
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of silences, content: { application/json: { schema: { $ref: "#/components/schemas/Silences" } } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      summary: Add a silence
      description: It needs authentication, or a request from the agent's own loopback.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/SilenceRequest" } } } }
      responses:
        "200": { description: The new silence, content: { application/json: { schema: { $ref: "#/components/schemas/Silences" } } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      summary: End a silence now
      description: It needs authentication, or a request from the agent's own loopback.
      parameters:
        - { name: id, in: query, required: true, description: "Its id", schema: { type: string } }
      responses:
        "200": { description: The ended silence, content: { application/json: { schema: { $ref: "#/components/schemas/Silences" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/findings:
    get:
      summary: Links with findings, and findings about devices or the subnet, in one list with the worst first
      parameters:
        - { name: incidents, in: query, description: Losses with one cause as one item, schema: { type: boolean } }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of them, content: { application/json: { schema: { $ref: "#/components/schemas/Ranked" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/cabling:
    get:
      summary: What is wrong with the cabling, by the agent's plan or else by its peers, with the worst first
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of findings, content: { application/json: { schema: { $ref: "#/components/schemas/Cabling" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/cabling/rails:
    get:
      summary: Hosts by rails, group by group, with each adapter's leaf and findings
      parameters:
        - { name: with_findings, in: query, description: Only the hosts that a finding marks, schema: { type: boolean, default: false } }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of hosts, content: { application/json: { schema: { $ref: "#/components/schemas/Rails" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/cabling/snapshot:
    get:
      summary: The latest sweep as a snapshot file, for verify, topology and diff
      responses:
        "200":
          description: As 'rdmawatch snapshot --fabric' writes it, without the host
          content:
            application/json:
              schema: { type: object, required: [format, version, fabric], additionalProperties: true }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/switches:
    get:
      summary: The fabric folded to its switches, by name
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of switches, content: { application/json: { schema: { $ref: "#/components/schemas/Switches" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/bundles:
    get:
      summary: The cables between each pair of switches, as one
      parameters:
        - { name: switch, in: query, description: Only those of the switch with this GUID, schema: { type: string } }
        - { name: sort, in: query, description: Worst or busiest first, schema: { type: string, enum: [health, load], default: health } }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of bundles, content: { application/json: { schema: { $ref: "#/components/schemas/Bundles" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/devices:
    get:
      summary: Switches, adapters and routers by name, with exact matches first. A search for a port also gives its link
      parameters:
        - $ref: "#/components/parameters/device"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of devices, content: { application/json: { schema: { $ref: "#/components/schemas/Devices" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/device:
    get:
      summary: One device with its ports and, for a switch, its hardware
      parameters:
        - { name: guid, in: query, required: true, schema: { type: string } }
      responses:
        "200": { description: The device, content: { application/json: { schema: { $ref: "#/components/schemas/DeviceDetail" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/link:
    get:
      summary: One link with the counters of both its ends
      parameters:
        - { name: id, in: query, required: true, schema: { $ref: "#/components/schemas/LinkId" } }
      responses:
        "200": { description: The link, content: { application/json: { schema: { $ref: "#/components/schemas/LinkDetail" } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/link/jobs:
    get:
      summary: The running jobs on a link's host, or whose paths cross it. At most 50, the largest first
      parameters:
        - { name: id, in: query, required: true, schema: { $ref: "#/components/schemas/LinkId" } }
      responses:
        "200": { description: The jobs, content: { application/json: { schema: { type: object, required: [jobs], properties: { jobs: { type: array, items: { $ref: "#/components/schemas/JobLabel" } } } } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/fabric/leaves:
    post:
      summary: The switches that hold the adapters of some hosts
      description: It changes nothing.
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [hosts], properties: { hosts: { type: array, items: { type: string } } } } } } }
      responses:
        "200": { description: "By each switch's GUID, how many", content: { application/json: { schema: { type: object, required: [adapters], properties: { adapters: { type: object, additionalProperties: { type: integer } } } } } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/v1/events:
    get:
      summary: What happened, newest first
      parameters:
        - { name: q, in: query, description: "A part of the text, kind or subject, in any case; a severity; a host, a port or a pod", schema: { type: string, maxLength: 200 } }
        - { name: subject, in: query, description: "A subject, or a device for all its ports", schema: { type: string, maxLength: 200 } }
        - { name: type, in: query, explode: false, schema: { type: array, items: { $ref: "#/components/schemas/SubjectType" } } }
        - { name: severity, in: query, description: The minimum severity, schema: { $ref: "#/components/schemas/Severity" } }
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { description: A page of events, content: { application/json: { schema: { $ref: "#/components/schemas/Events" } } } }
        default: { $ref: "#/components/responses/Problem" }

components:
  parameters:
    offset: { name: offset, in: query, schema: { type: integer, minimum: 0, maximum: 1000000, default: 0 } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 0, maximum: 1000000, default: 1000 } }
    since: { name: since, in: query, description: "A time, or 2h for two hours ago", schema: { type: string } }
    until: { name: until, in: query, description: "In the same forms; by default, now", schema: { type: string } }
    port: { name: port, in: query, description: Only this port, example: mlx5_0/1, schema: { type: string, maxLength: 200 } }
    device:
      name: q
      in: query
      description: A part of a device's name, its LID, the last five or more digits of its GUID, a port as in leaf08/2, a host, or a pod
      schema: { type: string, maxLength: 200 }

  responses:
    Problem:
      description: 400 for a wrong parameter, 404 for what is not there (a fabric, without --fabric), 503 before the first reading
      content:
        application/json:
          schema: { type: object, required: [code, message], properties: { code: { type: integer }, message: { type: string } } }

  schemas:
    Time: { type: string, format: date-time }
    Guid: { type: string, pattern: "^0x[0-9a-f]{16}$" }
    LinkId: { type: string, pattern: "^0x[0-9a-f]{16}/[0-9]+-0x[0-9a-f]{16}/[0-9]+$" }
    Count: { type: string, pattern: "^[0-9]+$", description: "A whole number, as text because it can pass 64 bits" }
    Rate: { type: number, minimum: 0 }
    Load: { type: number, minimum: 0, description: The share of its rate that the busiest direction of the busiest link uses }
    Column: { type: array, description: One value for each time; null where it is not known, items: { type: number, nullable: true } }
    Health: { type: string, enum: [healthy, degraded, unknown, unhealthy] }
    PhysicalState:
      type: string
      enum: [unknown, sleep, polling, disabled, training, link_up, link_error_recovery, phy_test]
    Severity: { type: string, enum: [info, warning, critical] }
    SubjectType: { type: string, enum: [node, port, link, fabric] }
    DeviceType: { type: string, enum: [adapter, switch, router] }
    Notes: { type: array, description: "What changes no verdict, such as adapters that the flags leave out", items: { type: string } }
    Page:
      type: object
      required: [offset, limit, total]
      properties: { offset: { type: integer }, limit: { type: integer }, total: { type: integer } }

    Termination:
      type: object
      description: Where a cable ends. The rack and the height are the plan's
      required: [device]
      properties:
        device: { type: string, description: "A host, a switch, or the GUID of an adapter without a name" }
        port: { type: string, description: A switch's port or a host's adapter }
        label: { type: string, description: On the front panel }
        rack: { type: string }
        height: { type: string }
    Cabling:
      type: object
      required: [page, time, simulated, health, fabric, findings, not_checked]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        time: { $ref: "#/components/schemas/Time" }
        simulated: { type: boolean }
        health: { $ref: "#/components/schemas/Health" }
        fabric:
          type: object
          required: [cables, hosts, rails, switches, levels]
          properties:
            cables: { type: integer }
            hosts: { type: integer }
            rails: { type: integer, description: The adapters of the commonest host }
            switches: { type: integer }
            levels: { type: integer }
        plan:
          type: object
          description: The plan's cables by what became of them, and the extra ones beyond it
          required: [rows, cables, as_planned, miswired, missing, not_checked, extra]
          properties:
            rows: { type: integer }
            cables: { type: integer }
            as_planned: { type: integer }
            miswired: { type: integer }
            missing: { type: integer }
            not_checked: { type: integer }
            extra: { type: integer }
        findings:
          type: array
          items:
            type: object
            required: [kind, health, title, text, action, hosts, cables]
            properties:
              kind: { type: string, example: wrong_rail }
              health: { $ref: "#/components/schemas/Health" }
              title: { type: string }
              text: { type: string }
              action: { type: string }
              hosts: { type: array, items: { type: string } }
              cables:
                type: array
                items:
                  type: object
                  description: The end that can stay, where the other belongs, and where it is
                  required: [end]
                  properties:
                    end: { $ref: "#/components/schemas/Termination" }
                    expected: { $ref: "#/components/schemas/Termination" }
                    found: { $ref: "#/components/schemas/Termination" }
                    label: { type: string, description: The cable's label in the plan }
                    plan_row: { type: string }
        not_checked: { type: array, description: What could not be checked, items: { type: string } }
    Rails:
      type: object
      required: [page, time, rails, hosts]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        time: { $ref: "#/components/schemas/Time" }
        rails: { type: array, description: "The grid's columns: every adapter name, in order", items: { type: string } }
        hosts:
          type: array
          items:
            type: object
            required: [name, cells]
            properties:
              name: { type: string }
              group: { type: integer, description: The same for hosts that share most of their leaves. A planned host that is absent has none }
              cells:
                type: array
                items:
                  type: object
                  description: One without a leaf is an adapter that should be there
                  required: [rail, health, findings]
                  properties:
                    rail: { type: string }
                    leaf: { $ref: "#/components/schemas/End" }
                    link: { $ref: "#/components/schemas/LinkId" }
                    expected: { $ref: "#/components/schemas/Termination" }
                    health: { $ref: "#/components/schemas/Health" }
                    findings: { type: array, description: "Places in the findings of /api/v1/cabling, from 0", items: { type: integer } }

    Status:
      type: object
      required: [version, time, simulated, poll_interval_seconds, sweeps_fabric, sources, node]
      properties:
        version: { type: string }
        time: { $ref: "#/components/schemas/Time" }
        simulated: { type: boolean }
        poll_interval_seconds: { type: number }
        sweeps_fabric: { type: boolean }
        sources:
          type: array
          items:
            type: object
            required: [name, state, errors]
            properties:
              name: { type: string }
              state: { type: string, enum: [starting, ok, failed, timed_out] }
              errors: { type: integer, description: Failed readings since the agent started }
              problem: { type: string }
              age_seconds: { type: number }
              took_seconds: { type: number }
        node:
          type: object
          required: [time, stale, health, initializing, active_ports, findings, notes]
          properties:
            hostname: { type: string }
            time: { $ref: "#/components/schemas/Time" }
            stale: { type: boolean }
            health: { $ref: "#/components/schemas/Health" }
            initializing: { type: boolean }
            active_ports: { type: integer }
            findings:
              type: array
              items:
                type: object
                required: [kind, health, text, action, since]
                properties:
                  kind: { type: string }
                  health: { $ref: "#/components/schemas/Health" }
                  text: { type: string }
                  action: { type: string }
                  since: { $ref: "#/components/schemas/Time" }
                  silence: { $ref: "#/components/schemas/Silenced" }
                  device: { type: string }
                  port: { type: string }
            notes: { type: array, description: Faults of the agent that change no verdict, items: { type: string } }
            received_bytes_per_second: { $ref: "#/components/schemas/Rate" }
            sent_bytes_per_second: { $ref: "#/components/schemas/Rate" }
            link_errors_per_second: { $ref: "#/components/schemas/Rate" }
            other_errors_per_second: { $ref: "#/components/schemas/Rate" }
        fabric:
          type: object
          description: There once the first sweep has been judged
          required: [time, stale, span_seconds, health, links, unhealthy, degraded, unknown, other_faults]
          properties:
            time: { $ref: "#/components/schemas/Time" }
            stale: { type: boolean }
            span_seconds: { type: number, description: Between the last two sweeps; 0 after the first }
            health: { $ref: "#/components/schemas/Health" }
            links: { type: integer }
            unhealthy: { type: integer }
            degraded: { type: integer }
            unknown: { type: integer }
            with_old_errors: { type: integer }
            without_cable: { type: integer, description: Links inside a switch or a director }
            silenced: { type: integer, description: "Links whose findings are silenced, which count under no level" }
            other_faults: { type: integer, description: Those of devices and of the subnet }
            notes: { $ref: "#/components/schemas/Notes" }
            switches: { type: integer }
            adapters: { type: integer }
            sent_bytes_per_second: { type: number, description: The sum over the adapters that gave counters }

    Host:
      type: object
      required: [page, time, unread_devices, ports]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        time: { $ref: "#/components/schemas/Time" }
        instance_id: { type: string }
        instance_type: { type: string }
        unread_devices:
          type: array
          items: { type: object, required: [name, problem], properties: { name: { type: string }, problem: { type: string } } }
        ports:
          type: array
          items:
            type: object
            required: [id, label, health, state, physical_state, network, pods]
            properties:
              id: { type: string, example: mlx5_0/1 }
              label: { type: string }
              health: { $ref: "#/components/schemas/Health" }
              state: { type: string, enum: [unknown, down, initialize, armed, active, active_defer] }
              physical_state: { $ref: "#/components/schemas/PhysicalState" }
              role: { type: string, enum: [rail, other, ignored], description: Only a rail can drain the node. Absent until the port has been judged }
              role_reason: { type: string }
              bond:
                type: object
                required: [name, members]
                properties:
                  name: { type: string }
                  capacity_bytes_per_second: { $ref: "#/components/schemas/Rate" }
                  members:
                    type: array
                    items:
                      type: object
                      required: [name, state]
                      properties:
                        name: { type: string }
                        state: { type: string, enum: [active, backup, not_aggregated, down] }
                        rate_bytes_per_second: { $ref: "#/components/schemas/Rate" }
              interfaces:
                type: array
                description: The physical network interface, or each member of a bond, as of the last poll
                items:
                  type: object
                  required: [name, member]
                  properties:
                    name: { type: string }
                    member: { type: boolean, description: Whether it is a member of a bond }
                    link: { type: boolean }
                    down_reason: { $ref: "#/components/schemas/LinkDownReason" }
                    mtu: { type: integer }
                    qos:
                      type: object
                      required: [lossless, trusts_dscp]
                      properties:
                        lossless: { type: array, description: The priorities that have PFC, items: { type: integer } }
                        trusts_dscp: { type: boolean }
                    neighbor:
                      type: object
                      description: The switch port, with --collector.lldp
                      required: [name, chassis_id, port, current]
                      properties:
                        name: { type: string }
                        chassis_id: { type: string }
                        port: { type: string }
                        current: { type: boolean, description: False if it is only remembered }
                    module:
                      type: object
                      description: Absent unless the driver reads modules
                      required: [read_at]
                      properties:
                        read_at: { $ref: "#/components/schemas/Time" }
                        transceiver: { $ref: "#/components/schemas/Module" }
                        problem: { type: string, description: Why there is no transceiver }
                    problem: { type: string, description: Why the kernel gave no statistics }
              interfaces_hidden: { type: boolean, description: Whether its interface is in another network namespace than the agent }
              gids:
                type: array
                description: The GID table of a RoCE port, and the first GID of any other
                items:
                  type: object
                  required: [index, gid, type, netdev]
                  properties:
                    index: { type: integer }
                    gid: { type: string, example: "0000:0000:0000:0000:0000:ffff:0a00:0001" }
                    type: { type: string, description: '"IB/RoCE v1", "RoCE v2", or empty if it is not known' }
                    netdev: { type: string }
              network: { type: string, description: "InfiniBand, Ethernet, EFA or Unknown" }
              rate_bytes_per_second: { $ref: "#/components/schemas/Rate" }
              received_bytes_per_second: { $ref: "#/components/schemas/Rate" }
              sent_bytes_per_second: { $ref: "#/components/schemas/Rate" }
              link_errors_per_second: { $ref: "#/components/schemas/Rate" }
              other_errors_per_second: { $ref: "#/components/schemas/Rate" }
              lid: { type: integer }
              guid: { $ref: "#/components/schemas/Guid" }
              netdev: { type: string }
              driver: { type: string }
              firmware: { type: string }
              pci_address: { type: string }
              eni: { type: string }
              pods: { type: array, items: { type: string, example: namespace/name } }
    Hour:
      type: object
      required: [page, times, total, ports]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        times: { type: array, description: Seconds since 1970, items: { type: number } }
        total: { $ref: "#/components/schemas/Columns" }
        ports: { type: array, items: { $ref: "#/components/schemas/Columns" } }
    Columns:
      type: object
      required: [received_bytes_per_second, sent_bytes_per_second, link_errors_per_second, other_errors_per_second]
      properties:
        id: { type: string, description: The port's; the total has none }
        received_bytes_per_second: { $ref: "#/components/schemas/Column" }
        sent_bytes_per_second: { $ref: "#/components/schemas/Column" }
        link_errors_per_second: { $ref: "#/components/schemas/Column" }
        other_errors_per_second: { $ref: "#/components/schemas/Column" }
        pauses:
          type: object
          description: Of a RoCE port. The shares of the time for which the switch paused it, and for which it paused the switch
          required: [paused, pausing]
          properties: { paused: { $ref: "#/components/schemas/Column" }, pausing: { $ref: "#/components/schemas/Column" } }
    HostCounters:
      type: object
      required: [counters]
      properties:
        counters:
          type: array
          items:
            type: object
            required: [path, class, unit, meaning, saturated]
            properties:
              path: { type: string, example: counters/symbol_error }
              class: { type: string, example: link_error }
              unit: { type: string }
              meaning: { type: string }
              value: { $ref: "#/components/schemas/Count" }
              saturated: { type: boolean }

    Cables:
      type: object
      required: [page, time, simulated, installed, notes, cables]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        time: { $ref: "#/components/schemas/Time" }
        simulated: { type: boolean }
        installed: { type: integer, description: "All cables, whatever the parameters" }
        notes: { $ref: "#/components/schemas/Notes" }
        cables:
          type: array
          items:
            type: object
            required: [id, ends, state, findings]
            properties:
              id: { type: string, description: "On the fabric, the same as its link's" }
              ends: { type: array, minItems: 1, maxItems: 2, items: { $ref: "#/components/schemas/CableEnd" } }
              state: { type: string, description: Of its link, example: active }
              rate: { type: string, example: 4x NDR }
              margin:
                type: object
                required: [ratio, limited_by, at]
                properties:
                  ratio: { type: number, minimum: -1, maximum: 1, description: "1 is ample, and 0 at the nearest limit" }
                  limited_by: { type: string, example: receive power -7.9 dBm }
                  at: { type: string, example: leaf01/7 }
              findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
    CableEnd:
      type: object
      required: [name, port, history]
      properties:
        name: { type: string }
        port: { type: integer, description: 0 where only the label is known }
        guid: { $ref: "#/components/schemas/Guid" }
        label: { type: string }
        host: { type: string }
        module: { $ref: "#/components/schemas/Module" }
        read_at: { $ref: "#/components/schemas/Time" }
        signal:
          type: object
          description: Of what this end receives. recent is from differences, and since_clear may include an earlier cable's errors
          properties:
            fec: { type: string }
            recent: { $ref: "#/components/schemas/BitErrorRates" }
            since_clear: { $ref: "#/components/schemas/BitErrorRates" }
            histogram:
              type: object
              required: [recent, bins]
              properties:
                recent: { type: boolean, description: "If false, it counts since the counters were cleared" }
                bins:
                  type: array
                  items:
                    type: object
                    required: [min_errors, max_errors, code_words]
                    properties: { min_errors: { type: integer }, max_errors: { type: integer }, code_words: { type: integer, format: int64 } }
        last_link_down: { $ref: "#/components/schemas/LinkDownReason" }
        firmware: { type: object, description: Of the device, required: [version, psid], properties: { version: { type: string }, psid: { type: string } } }
        history:
          type: array
          description: The modules that this port has had, and the other ports that its module has been in; latest first
          items:
            type: object
            required: [port, port_name, serial_number, part_number, first_seen]
            properties:
              port: { type: string }
              port_name: { type: string }
              serial_number: { type: string }
              part_number: { type: string }
              first_seen: { $ref: "#/components/schemas/Time" }
              removed: { $ref: "#/components/schemas/Time" }
              last_fault: { type: string, format: date-time, description: "When its link last had errors or flapped, to within a day" }
        problem: { type: string, description: Why something is absent }
    Module:
      type: object
      description: A text that the module does not give is empty
      required: [vendor, part_number, serial_number, revision, firmware, kind, diagnostics]
      properties:
        vendor: { type: string }
        part_number: { type: string }
        serial_number: { type: string }
        revision: { type: string }
        firmware: { type: string }
        kind: { type: string, enum: [passive_copper, active_copper, active_optical, optical_module, unknown] }
        length_meters: { type: number }
        diagnostics:
          type: object
          required: [port_lanes]
          properties:
            port_lanes: { type: boolean, description: "If false, the lanes are all the module's, and may be unused or another port's" }
            temperature_celsius: { $ref: "#/components/schemas/Measurement" }
            voltage_volts: { $ref: "#/components/schemas/Measurement" }
            receive_power_watts: { $ref: "#/components/schemas/Measurement" }
            transmit_power_watts: { $ref: "#/components/schemas/Measurement" }
            bias_amperes: { $ref: "#/components/schemas/Measurement" }
    LinkDownReason:
      type: object
      required: [cause, text]
      properties: { cause: { type: string, enum: [signal, unplugged, command, module, peer, other] }, text: { type: string } }
    Measurement:
      type: object
      required: [values]
      properties:
        values: { type: array, description: "One, or one for each lane", items: { type: number } }
        alarm: { type: object, description: The module's own limits, required: [low, high], properties: { low: { type: number }, high: { type: number } } }
    BitErrorRates:
      type: object
      required: [raw_by_lane]
      properties:
        raw: { $ref: "#/components/schemas/BitErrorRate" }
        effective: { $ref: "#/components/schemas/BitErrorRate" }
        symbol: { $ref: "#/components/schemas/BitErrorRate" }
        raw_by_lane: { type: array, items: { type: number } }
    BitErrorRate:
      type: object
      required: [ratio, errors, seconds]
      properties:
        ratio: { type: number }
        errors: { type: integer, format: int64 }
        seconds: { type: number }
        limit: { type: object, required: [ratio, allowed_errors], properties: { ratio: { type: number }, allowed_errors: { type: number } } }
    Links:
      type: object
      required: [page, time, span_seconds, simulated, health, totals, findings, links]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        time: { $ref: "#/components/schemas/Time" }
        span_seconds: { type: number }
        simulated: { type: boolean }
        health: { $ref: "#/components/schemas/Health" }
        totals:
          type: object
          required: [links, unhealthy, degraded, unknown, with_old_errors]
          properties:
            links: { type: integer }
            unhealthy: { type: integer }
            degraded: { type: integer }
            unknown: { type: integer }
            with_old_errors: { type: integer }
            without_cable: { type: integer, description: Links inside a switch or a director }
            silenced: { type: integer, description: "Links whose findings are silenced, which count under no level" }
        stale: { type: boolean, description: "No sweep has ended for too long, so every link is unknown" }
        notes: { $ref: "#/components/schemas/Notes" }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
        links: { type: array, items: { $ref: "#/components/schemas/Link" } }
    Link:
      type: object
      required: [id, a, b, state, health, findings]
      properties:
        id: { $ref: "#/components/schemas/LinkId" }
        a: { $ref: "#/components/schemas/End" }
        b: { $ref: "#/components/schemas/End" }
        state: { type: string, enum: [active, initialize, down, unknown] }
        lanes: { type: integer }
        speed: { type: string, example: NDR }
        rate_bytes_per_second: { $ref: "#/components/schemas/Rate" }
        health: { $ref: "#/components/schemas/Health" }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
    End:
      type: object
      required: [name, guid, port, lid, type]
      properties:
        name: { type: string }
        guid: { $ref: "#/components/schemas/Guid" }
        port: { type: integer, description: 0 stands for the whole device }
        label: { type: string, description: "On the front panel, where the model is known", example: 1/2/1 }
        lid: { type: integer }
        type: { $ref: "#/components/schemas/DeviceType" }
        host: { type: string, description: "An adapter's host, where its name does not start with it" }
        short_name: { type: string, description: "For tables, where it is not the name. No two switches have the same" }
        chassis: { type: string, description: The same for the chips of one switch or director. An adapter with it is a SHARP aggregation node }
        serial_number: { type: string, description: "Of the module or cable in the port, with --collector.cables" }
        sent_bytes_per_second: { $ref: "#/components/schemas/Rate" }
        error_totals: { type: object, description: The error counters above zero, additionalProperties: { type: integer } }
    Finding:
      type: object
      description: Only one that is not about a link has id and hosts, and also a subject unless it is about the subnet
      required: [kind, health, text, action, drains, since]
      properties:
        id: { type: string }
        kind: { type: string, description: "In /api/v1/links, always a kind that the first release's client knows" }
        exact_kind: { type: string, description: There when kind only stands in for a newer one }
        health: { $ref: "#/components/schemas/Health" }
        text: { type: string }
        action: { type: string }
        drains: { type: boolean, description: Whether the evidence is firm enough to take its hosts out of service }
        since: { $ref: "#/components/schemas/Time" }
        subject: { $ref: "#/components/schemas/End" }
        hosts: { type: array, items: { type: string } }
        jobs: { type: array, items: { $ref: "#/components/schemas/JobLabel" } }
        silence: { $ref: "#/components/schemas/Silenced" }
        common_cause: { $ref: "#/components/schemas/CommonCause" }
    Ranked:
      type: object
      required: [page, items]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        items:
          type: array
          items:
            type: object
            minProperties: 1
            maxProperties: 1
            properties:
              link: { $ref: "#/components/schemas/Link" }
              finding: { $ref: "#/components/schemas/Finding" }
              incident:
                type: object
                description: It stands for the findings that share a common cause, which are not listed by themselves
                required: [title, finding, size, members]
                properties:
                  title: { type: string }
                  finding: { $ref: "#/components/schemas/Finding" }
                  size: { type: integer }
                  members: { type: array, description: The first 20, items: { $ref: "#/components/schemas/Subject" } }
    Causes: { type: array, description: The findings about other devices or the subnet that say why links are unknown, items: { $ref: "#/components/schemas/Finding" } }
    DeviceSilenced: { type: boolean, description: There if all that is wrong with the device itself is silenced }
    LinkDetail:
      type: object
      required: [link, counters]
      properties:
        causes: { $ref: "#/components/schemas/Causes" }
        link: { $ref: "#/components/schemas/Link" }
        counters:
          type: array
          items:
            type: object
            required: [name, unit]
            properties:
              name: { type: string }
              unit: { type: string }
              a: { $ref: "#/components/schemas/Reading" }
              b: { $ref: "#/components/schemas/Reading" }
    Reading:
      type: object
      required: [value, saturated]
      properties: { value: { $ref: "#/components/schemas/Count" }, saturated: { type: boolean } }

    Bundle:
      type: object
      description: Several links as one. Only the cables between two switches have a and b
      required: [links, health, unhealthy, degraded, unknown]
      properties:
        a: { $ref: "#/components/schemas/Guid" }
        b: { $ref: "#/components/schemas/Guid" }
        links: { type: integer }
        health: { $ref: "#/components/schemas/Health" }
        unhealthy: { type: integer }
        degraded: { type: integer }
        unknown: { type: integer }
        silenced: { type: integer, description: Links that count under no level. Absent for none }
        load: { $ref: "#/components/schemas/Load" }
        worst_link: { $ref: "#/components/schemas/LinkId" }
    Bundles:
      type: object
      required: [page, bundles]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        bundles: { type: array, items: { $ref: "#/components/schemas/Bundle" } }
    Place:
      type: object
      required: [tier, pod]
      properties: { tier: { type: integer }, pod: { type: integer } }
    Switches:
      type: object
      required: [page, switches, trunks]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        switches:
          type: array
          items:
            type: object
            required: [name, guid, lid, type, health, tier, pod, to_hosts, to_switches]
            properties:
              name: { type: string }
              guid: { $ref: "#/components/schemas/Guid" }
              lid: { type: integer }
              type: { $ref: "#/components/schemas/DeviceType" }
              host: { type: string, description: "An adapter's host, where its name does not start with it" }
              short_name: { type: string, description: "For tables, where it is not the name. No two switches have the same" }
              chassis: { type: string, description: The same for the chips of one switch or director. An adapter with it is a SHARP aggregation node }
              health: { $ref: "#/components/schemas/Health" }
              silenced: { $ref: "#/components/schemas/DeviceSilenced" }
              tier: { type: integer, description: "0 for a leaf, else the hops to the nearest leaf" }
              pod: { type: integer, description: The same for switches that are joined without the tiers above }
              to_hosts: { $ref: "#/components/schemas/Bundle" }
              to_switches: { $ref: "#/components/schemas/Bundle" }
        trunks:
          type: array
          description: How many links join each two pods
          items:
            type: object
            required: [lower, upper, links]
            properties:
              lower: { $ref: "#/components/schemas/Place" }
              upper: { $ref: "#/components/schemas/Place" }
              links: { type: integer }
    Devices:
      type: object
      required: [page, devices]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        devices:
          type: array
          items:
            type: object
            required: [name, guid, lid, type, health, cables]
            properties:
              name: { type: string }
              guid: { $ref: "#/components/schemas/Guid" }
              lid: { type: integer }
              type: { $ref: "#/components/schemas/DeviceType" }
              host: { type: string, description: "An adapter's host, where its name does not start with it" }
              short_name: { type: string, description: "For tables, where it is not the name. No two switches have the same" }
              chassis: { type: string, description: The same for the chips of one switch or director. An adapter with it is a SHARP aggregation node }
              health: { $ref: "#/components/schemas/Health" }
              silenced: { $ref: "#/components/schemas/DeviceSilenced" }
              cables: { $ref: "#/components/schemas/Bundle" }
              link: { $ref: "#/components/schemas/Link" }
    DeviceDetail:
      type: object
      required: [name, guid, lid, type, health, cables, findings, ports]
      properties:
        name: { type: string }
        guid: { $ref: "#/components/schemas/Guid" }
        lid: { type: integer }
        type: { $ref: "#/components/schemas/DeviceType" }
        host: { type: string, description: "An adapter's host, where its name does not start with it" }
        short_name: { type: string, description: "For tables, where it is not the name. No two switches have the same" }
        chassis: { type: string, description: The same for the chips of one switch or director. An adapter with it is a SHARP aggregation node }
        health: { $ref: "#/components/schemas/Health" }
        cables: { $ref: "#/components/schemas/Bundle" }
        silenced: { $ref: "#/components/schemas/DeviceSilenced" }
        causes: { $ref: "#/components/schemas/Causes" }
        links_with_findings: { type: array, description: Worst first, items: { $ref: "#/components/schemas/LinkId" } }
        tier: { type: integer }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
        ports:
          type: array
          items:
            type: object
            required: [number]
            properties: { number: { type: integer }, to_aggregation_node: { type: boolean, description: "It leads to the switch's own SHARP node, and has no cable" }, physical_state: { $ref: "#/components/schemas/PhysicalState" }, link: { $ref: "#/components/schemas/Link" } }
        hardware: { $ref: "#/components/schemas/Hardware" }
    Hardware:
      type: object
      required: [time, supplies, fans]
      properties:
        time: { $ref: "#/components/schemas/Time" }
        problem: { type: string }
        part_number: { type: string }
        serial_number: { type: string }
        firmware: { type: string }
        uptime_seconds: { type: number }
        celsius: { type: number }
        fan_status: { type: string, example: OK }
        supplies:
          type: array
          items:
            type: object
            required: [number]
            properties:
              number: { type: integer }
              status: { type: string }
              dc_status: { type: string }
              fan_status: { type: string }
              watts: { type: number }
        fans:
          type: array
          items: { type: object, required: [number, rpm], properties: { number: { type: integer }, rpm: { type: number } } }

    Events:
      type: object
      required: [page, events]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        events:
          type: array
          items:
            type: object
            required: [time, subject_type, subject, kind, severity, text]
            properties:
              time: { $ref: "#/components/schemas/Time" }
              subject_type: { $ref: "#/components/schemas/SubjectType" }
              subject: { type: string }
              kind: { type: string }
              severity: { $ref: "#/components/schemas/Severity" }
              text: { type: string }
        searched_back_to:
          type: string
          format: date-time
          description: There if only the newest 5,000 events were searched. Pass it as until to go on
    Span:
      type: object
      required: [from, to]
      properties:
        from: { $ref: "#/components/schemas/Time" }
        to: { $ref: "#/components/schemas/Time" }
    Subject:
      type: object
      required: [type, id, title, ends, hosts]
      properties:
        type: { type: string, enum: [node, adapter, port, link, device, host, subnet] }
        id: { type: string }
        title: { type: string }
        ends: { type: array, items: { $ref: "#/components/schemas/End" } }
        hosts: { type: array, items: { type: string } }
    Episode:
      type: object
      description: A finding over the time that it stood
      required: [kind, health, counter, text, action, span, times, silenced]
      properties:
        kind: { type: string }
        health: { $ref: "#/components/schemas/Health" }
        counter: { type: string }
        text: { type: string }
        action: { type: string }
        span: { $ref: "#/components/schemas/Span" }
        times: { type: integer }
        silenced: { type: boolean }
    Counted:
      type: object
      description: What a counter counted. It is not timed if nobody watched when that was
      required: [kind, place, counter, amount, span, timed]
      properties:
        kind: { type: string, enum: [link_down, link_error, transport, congestion, other] }
        place: { type: string }
        counter: { type: string }
        amount: { type: integer }
        span: { $ref: "#/components/schemas/Span" }
        timed: { type: boolean }
    Trouble:
      type: object
      required: [subject, findings, counts]
      properties:
        subject: { $ref: "#/components/schemas/Subject" }
        findings: { type: array, items: { $ref: "#/components/schemas/Episode" } }
        counts: { type: array, items: { $ref: "#/components/schemas/Counted" } }
    History:
      type: object
      required: [window, unwatched, troubles]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        simulated: { type: boolean }
        health: { $ref: "#/components/schemas/Health" }
        window: { $ref: "#/components/schemas/Span" }
        unwatched: { type: array, items: { $ref: "#/components/schemas/Span" } }
        troubles: { type: array, items: { $ref: "#/components/schemas/Trouble" } }
        step_seconds: { type: integer }
        counts: { type: array, items: { $ref: "#/components/schemas/Counted" } }
    JobLabel:
      type: object
      required: [id, name, user]
      properties:
        id: { type: string }
        name: { type: string }
        user: { type: string }
    Job:
      type: object
      required: [id, number, name, user, start, hosts, pods]
      properties:
        id: { type: string }
        number: { type: string }
        name: { type: string }
        user: { type: string }
        start: { $ref: "#/components/schemas/Time" }
        end: { $ref: "#/components/schemas/Time" }
        hosts: { type: array, items: { type: string } }
        pods: { type: object, additionalProperties: { type: string } }
    Jobs:
      type: object
      required: [page, jobs]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        jobs: { type: array, items: { $ref: "#/components/schemas/Job" } }
    Question:
      type: object
      description: Each part as the flag of explain takes it, but log is the text itself
      properties:
        job: { type: string }
        hosts: { type: string }
        log: { type: string }
        since: { type: string }
        until: { type: string }
    Suspect:
      type: object
      required: [id, name, effect, kind, hosts, ends, evidence, when, timing, action]
      properties:
        id: { type: string }
        name: { type: string }
        effect: { type: string, enum: [breaks, damages, disturbs, slows, competes] }
        kind: { type: string }
        hosts: { type: array, items: { type: string } }
        one_of: { type: integer }
        ends: { type: array, items: { $ref: "#/components/schemas/End" } }
        evidence: { type: array, items: { type: string } }
        when: { $ref: "#/components/schemas/Span" }
        timing: { type: string }
        action: { type: string }
    Explanation:
      type: object
      required: [outcome, health, summary, simulated, hosts, window, suspects, symptoms, unwatched, notes]
      properties:
        outcome: { type: string, enum: [suspects, clear, not_watched] }
        health: { $ref: "#/components/schemas/Health" }
        summary: { type: string }
        simulated: { type: boolean }
        job: { $ref: "#/components/schemas/JobLabel" }
        hosts: { type: array, items: { type: string } }
        window: { $ref: "#/components/schemas/Span" }
        suspects: { type: array, items: { $ref: "#/components/schemas/Suspect" } }
        symptoms: { type: array, items: { type: string } }
        unwatched: { type: array, items: { type: string } }
        notes: { type: array, items: { type: string } }
    Inquiry:
      type: object
      description: Peers are port GUIDs from a log. It is partial if the hosts are not all of the job's
      required: [hosts, peers, partial, since]
      properties:
        hosts: { type: array, items: { type: string } }
        peers: { type: array, items: { type: string } }
        partial: { type: boolean }
        since: { $ref: "#/components/schemas/Time" }
        until: { $ref: "#/components/schemas/Time" }
    Traffic:
      type: object
      required: [host, port, bytes_per_second]
      properties:
        host: { type: string }
        port: { type: string }
        bytes_per_second: { type: number }
    PortAddresses:
      type: object
      required: [id, guid, gids]
      properties:
        id: { type: string }
        guid: { type: string }
        gids: { type: array, items: { type: string } }
    Shard:
      type: object
      required: [index, count]
      properties:
        index: { type: integer }
        count: { type: integer }
    NodeEvidence:
      type: object
      required: [host, instance, ports, history, traffic]
      properties:
        host: { type: string }
        instance: { type: string }
        ports: { type: array, items: { $ref: "#/components/schemas/PortAddresses" } }
        history: { $ref: "#/components/schemas/History" }
        traffic: { type: array, items: { $ref: "#/components/schemas/Traffic" } }
    FabricEvidence:
      type: object
      description: Alternatives are the links at each one's hop, and elsewhere counts the faulty links off the paths
      required: [shard, hosts, peers, history, alternatives, elsewhere, traffic]
      properties:
        shard: { $ref: "#/components/schemas/Shard" }
        hosts: { type: array, items: { type: string } }
        peers: { type: object, additionalProperties: { type: string } }
        history: { $ref: "#/components/schemas/History" }
        alternatives: { type: object, additionalProperties: { type: integer } }
        elsewhere: { type: integer }
        traffic: { type: array, items: { $ref: "#/components/schemas/Traffic" } }
    Evidence:
      type: object
      required: [simulated, catching_up, notes]
      properties:
        simulated: { type: boolean }
        catching_up: { type: boolean }
        node: { $ref: "#/components/schemas/NodeEvidence" }
        fabric: { $ref: "#/components/schemas/FabricEvidence" }
        notes: { type: array, items: { type: string } }
    SilenceRequest:
      type: object
      description: Each part as the flag of silence add takes it. Without a target it is for the agent's own node
      required: [for]
      properties:
        hosts: { type: string }
        switch: { type: string }
        link: { type: string }
        for: { type: string }
        comment: { type: string }
    Cover:
      type: object
      required: [hosts, devices, ports, this_node]
      properties:
        hosts: { type: array, items: { type: string } }
        devices: { type: array, items: { $ref: "#/components/schemas/Guid" } }
        ports: { type: array, items: { type: string } }
        this_node: { type: boolean }
    Silence:
      type: object
      required: [id, what, cover, from, until, comment]
      properties:
        id: { type: string }
        what: { type: string }
        cover: { $ref: "#/components/schemas/Cover" }
        from: { $ref: "#/components/schemas/Time" }
        until: { $ref: "#/components/schemas/Time" }
        comment: { type: string }
    Silences:
      type: object
      required: [silences]
      properties:
        page: { $ref: "#/components/schemas/Page" }
        silences: { type: array, items: { $ref: "#/components/schemas/Silence" } }
    Silenced:
      type: object
      description: The finding keeps its level, and neither drains nor counts
      required: [id, until, comment]
      properties:
        id: { type: string }
        until: { $ref: "#/components/schemas/Time" }
        comment: { type: string }
    CommonCause:
      type: object
      description: The findings that share it were lost together
      required: [kind, switch, since]
      properties:
        kind: { type: string }
        switch: { type: string }
        since: { $ref: "#/components/schemas/Time" }
