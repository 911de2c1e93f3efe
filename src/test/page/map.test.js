import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labelling } from '../../main/resources/io/rdmawatch/output/web/map/layout.js';

/** The labels of a tier of spines with these short names. */
function labels(names, room) {
  const switches = names.map((name) => ({ name: `MF0;${name}`, short_name: name }));
  return switches.map(labelling(switches, 1, room));
}

test('the map labels switches by the part in which their names differ', () => {
  const names = ['hall-b-row-09-director/L01/U1', 'hall-b-row-09-director/L01/U2', 'hall-b-row-09-director/L02/U1'];
  assert.deepEqual(labels(names, 60), ['01/U1', '01/U2', '02/U1']);
});

test('the map leaves out the end that all names share', () => {
  assert.deepEqual(labels(['east-a-rather-long-name-1', 'west-a-rather-long-name-1'], 60), ['east', 'west']);
});

test('the map gives no labels where those that fit would look alike', () => {
  assert.deepEqual(labels(['east-a-rather-long-name-x1', 'west-a-rather-long-name-y1'], 60), ['', '']);
});
