import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bitRate, duration, eventRate, whole } from '../../main/resources/io/rdmawatch/output/web/lib/format.js';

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
