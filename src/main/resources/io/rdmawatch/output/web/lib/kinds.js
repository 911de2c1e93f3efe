// Findings and events are shown in an operator's words. KindWords.java reads the table, for the search.

/** The kinds whose names in the API do not speak for themselves. */
const WORDS = new Map([
  ['silent', 'unresponsive'],
  ['link_fell', 'link went down'],
  ['recurring', 'keeps going down'],
  ['link_gone', 'link lost'],
  ['switch_gone', 'switch lost'],
  ['host_off', 'host lost'],
  ['narrow', 'reduced width'],
  ['slow', 'reduced speed'],
  ['moved', 'cable moved'],
  ['disabled', 'port disabled'],
  ['saturated', 'counter saturated'],
  ['threshold', 'threshold passed'],
  ['supply_failed', 'power supply failed'],
  ['master_changed', 'subnet manager changed'],
  ['path_or_peer', 'path or peer errors'],
  ['swapped', 'cables swapped'],
  ['missing', 'cable missing'],
  ['extra', 'not in the plan'],
  ['unnamed', 'no name'],
]);

/** @param {string} kind such as `fec_corrections` or `flapping_cleared` */
export function kindInWords(kind) {
  const stem = kind.replace(/_cleared$/, '');
  const words = (WORDS.get(stem) ?? stem.replaceAll('_', ' '))
    .replace(/\b(ber|fec|gid|guid|lid|mtu|pfc|icrc|rdma)\b/, (word) => word.toUpperCase())
    .replace('pcie', 'PCIe')
    .replace('ipoib', 'IPoIB');
  return stem === kind ? words : `cleared: ${words}`;
}
