// What the web UI reads of the API. openapi.yaml describes all of it.

/** @typedef {'healthy' | 'degraded' | 'unknown' | 'unhealthy'} Health */
/** @typedef {{offset: number, limit: number, total: number}} Page */
/** @typedef {{name: string, short_name?: string, label?: string, host?: string, chassis?: string, guid: string, lid: number, type: 'adapter' | 'switch' | 'router'}} Device */
/** @typedef {Device & {port: number, sent_bytes_per_second?: number, error_totals: Record<string, number>}} Side */
/** @typedef {{kind: string, exact_kind?: string, health: Health, text: string, action: string, since: string, jobs?: JobLabel[], silence?: Silenced}} Finding */
/** @typedef {{id: string, name: string, user: string}} JobLabel */
/** @typedef {JobLabel & {start: string, end?: string, hosts: string[]}} Job */
/** @typedef {{id: string, until: string, comment: string}} Silenced */
/** @typedef {Silenced & {what: string, from: string, cover: {hosts: string[], devices: string[], ports: string[], this_node: boolean}}} Silence */
/** @typedef {{from: string, to: string}} Span */
/** @typedef {{type: string, id: string, title: string}} Subject */
/** @typedef {{title: string, finding: FabricFinding, size: number, members: Subject[]}} Incident */
/** @typedef {Finding & {id: string, subject?: Device & {port: number}, hosts: string[]}} FabricFinding */
/** @typedef {Finding & {port?: string, device?: string}} NodeFinding */
/** @typedef {{time: string, subject_type: string, subject: string, kind: string, severity: 'info' | 'warning' | 'critical', text: string}} Event */
/** @typedef {{name: string, state: string, errors: number, problem?: string, age_seconds?: number, took_seconds?: number}} Source */
/** @typedef {{links: number, health: Health, unhealthy: number, degraded: number, unknown: number, silenced?: number, load?: number, worst_link?: string}} Bundle */
/** @typedef {Bundle & {a: string, b: string}} Joint */
/** @typedef {{tier: number, pod: number}} Place */
/** @typedef {Device & Place & {health: Health, silenced?: boolean, to_hosts: Bundle, to_switches: Bundle}} Switch */
/** @typedef {{lower: Place, upper: Place, links: number}} Trunk */
/** @typedef {Device & {health: Health, silenced?: boolean, cables: Bundle, link?: Link}} DeviceSummary */
/** @typedef {{number: number, physical_state?: string, link?: Link, to_aggregation_node?: boolean}} DevicePort */
/** @typedef {{value: string, saturated: boolean}} Count */
/** @typedef {'received_bytes_per_second' | 'sent_bytes_per_second' | 'link_errors_per_second' | 'other_errors_per_second'} Measure */
/** @typedef {Partial<Record<Measure, number>>} Rates */
/** @typedef {Record<Measure, (number | null)[]>} Columns */
/** @typedef {{times: number[], total: Columns, ports: (Columns & {id: string, pauses?: Record<'paused' | 'pausing', (number | null)[]>})[]}} Hour */
/** @typedef {{name: string, mtu?: number, qos?: {lossless: number[], trusts_dscp: boolean}, neighbor?: {name: string, port: string, current: boolean}, module?: object, problem?: string}} NetInterface */
/** @typedef {{values: number[], alarm?: {low: number, high: number}}} Measurement */
/** @typedef {{ratio: number, errors: number, seconds: number, limit?: {ratio: number, allowed_errors: number}}} Ber */
/** @typedef {{raw?: Ber, effective?: Ber, symbol?: Ber, raw_by_lane: number[]}} Bers */
/** @typedef {{port_lanes: boolean} & Partial<Record<'temperature_celsius' | 'receive_power_watts' | 'transmit_power_watts', Measurement>>} Diagnostics */
/** @typedef {{vendor: string, part_number: string, serial_number: string, kind: string, length_meters?: number, diagnostics: Diagnostics}} Module */
/** @typedef {{port_name: string, serial_number: string, part_number: string, first_seen: string, removed?: string, last_fault?: string}} Installation */
/** @typedef {{id: string, ends: CableEnd[], state: string, margin?: {ratio: number, limited_by: string, at: string}, findings: Finding[]}} Cable */
/** @typedef {{page: Page, installed: number, notes: string[], cables: Cable[]}} Cables */

/**
 * @typedef {object} CableEnd
 * @property {string} name
 * @property {number} port 0 where only the label is known
 * @property {string} [guid]
 * @property {string} [label]
 * @property {Module} [module]
 * @property {string} [read_at]
 * @property {{fec?: string, recent?: Bers, since_clear?: Bers}} [signal]
 * @property {{text: string}} [last_link_down]
 * @property {Installation[]} history
 * @property {string} [problem]
 */

/**
 * @typedef {object} Suspect
 * @property {string} id
 * @property {string} name
 * @property {'breaks' | 'damages' | 'disturbs' | 'slows' | 'competes'} effect
 * @property {string} kind
 * @property {string[]} hosts
 * @property {number} [one_of]
 * @property {(Device & {port: number})[]} ends
 * @property {string[]} evidence
 * @property {string} timing
 * @property {string} action
 */

/**
 * @typedef {object} Link
 * @property {string} id
 * @property {Side} a
 * @property {Side} b
 * @property {string} state
 * @property {number} [lanes]
 * @property {string} [speed]
 * @property {number} [rate_bytes_per_second]
 * @property {Health} health
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} FabricStatus
 * @property {string} time
 * @property {boolean} stale
 * @property {number} span_seconds
 * @property {Health} health
 * @property {number} links
 * @property {number} unhealthy
 * @property {number} degraded
 * @property {number} unknown
 * @property {number} [silenced]
 * @property {number} other_faults
 * @property {string[]} notes
 * @property {number} [switches]
 * @property {number} [adapters]
 * @property {number} [sent_bytes_per_second]
 */

/**
 * @typedef {object} NodeVerdict
 * @property {string} [hostname]
 * @property {string} time
 * @property {boolean} stale
 * @property {Health} health
 * @property {boolean} initializing
 * @property {number} active_ports
 * @property {NodeFinding[]} findings
 * @property {string[]} notes
 */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {string} time
 * @property {boolean} simulated
 * @property {number} poll_interval_seconds
 * @property {boolean} sweeps_fabric
 * @property {Source[]} sources
 * @property {NodeVerdict & Rates} node
 * @property {FabricStatus} [fabric]
 */

/**
 * @typedef {object} PortFacts
 * @property {string} id
 * @property {string} label
 * @property {Health} health
 * @property {string} state
 * @property {string} physical_state
 * @property {string} network
 * @property {'rail' | 'other' | 'ignored'} [role]
 * @property {string} [role_reason]
 * @property {{name: string, capacity_bytes_per_second?: number, members: {name: string, state: string}[]}} [bond]
 * @property {number} [rate_bytes_per_second]
 * @property {number} [lid]
 * @property {string} [guid]
 * @property {string} [netdev]
 * @property {string} [driver]
 * @property {string} [firmware]
 * @property {string} [pci_address]
 * @property {string} [eni]
 * @property {string[]} pods
 * @property {NetInterface[]} [interfaces]
 */

/** @typedef {PortFacts & Rates} HostPort */
/** @typedef {{page: Page, instance_id?: string, instance_type?: string, unread_devices: {name: string, problem: string}[], ports: HostPort[]}} Host */

/**
 * @typedef {object} Hardware
 * @property {string} time
 * @property {string} [problem]
 * @property {string} [part_number]
 * @property {string} [serial_number]
 * @property {string} [firmware]
 * @property {number} [uptime_seconds]
 * @property {number} [celsius]
 * @property {string} [fan_status]
 * @property {{number: number, status?: string, dc_status?: string, fan_status?: string, watts?: number}[]} supplies
 * @property {{number: number, rpm: number}[]} fans
 */

/** @typedef {import('../vendor/preact.js').ComponentChildren} Children */
/** @typedef {{view: string, id: string, query: URLSearchParams}} Address */
/** @typedef {{status: Status, address: Address}} ViewProps */

export {};
