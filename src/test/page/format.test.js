import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  asShown,
  bitRate,
  duration,
  eventRate,
  whole,
} from '../../main/resources/io/rdmawatch/output/web/lib/format.js';

import { kindInWords } from '../../main/resources/io/rdmawatch/output/web/lib/kinds.js';

const plain = (text) => text.replace('\u00a0', ' ');

test('rates are in bits with decimal prefixes, and what is not known is no zero', () => {
  assert.deepEqual([50e9, 124_999, 125, 0, null, undefined].map(bitRate).map(plain), [
    '400 Gb/s',
    '1 Mb/s',
    '1 kb/s',
    '0 b/s',
    '–',
    '–',
  ]);
  assert.deepEqual([0.067, 15_300].map(eventRate), ['0.067/s', '15.3k/s']);
});

test('a counter keeps all its 64 bits', () => {
  assert.equal(whole('18446744073709551615'), '18,446,744,073,709,551,615');
});

test('a duration has one unit', () => {
  assert.deepEqual([0.004, 15, 300, 7200, 864_000].map(duration).map(plain), [
    '4 ms',
    '15 s',
    '5 min',
    '2 h',
    '10 days',
  ]);
});

test('kinds and switches are shown as an operator says them', () => {
  assert.deepEqual(['silent', 'link_fell_cleared', 'no_routable_gid'].map(kindInWords), [
    'unresponsive',
    'cleared: link went down',
    'no routable GID',
  ]);
  assert.equal(
    asShown('MF0;leaf08:MQM9700/U1 port 2 <-> MF0;core:MCS8500/L01/U1 port 3'),
    'leaf08 port 2 ⟷ MF0;core:MCS8500/L01/U1 port 3',
  );
});
