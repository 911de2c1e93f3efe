import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inAgentsTerms, inUsersTerms } from '../../main/resources/io/rdmawatch/output/web/lib/times.js';

const NOW = new Date(2026, 2, 10, 9, 30).getTime();

test("a typed time is in the browser's zone, and a time of day is the latest one", () => {
  const expected = [
    new Date(2026, 2, 10, 9, 5),
    new Date(2026, 2, 9, 23, 0, 7),
    new Date(2026, 0, 31),
    new Date(2026, 0, 31, 14, 5),
  ];
  assert.deepEqual(
    ['9:05', '23:00:07', '2026/01/31', '2026-01-31 14:05'].map((typed) => inAgentsTerms(typed, NOW)),
    expected.map((time) => time.toISOString()),
  );
  assert.equal(inUsersTerms(expected[3].toISOString()), '2026-01-31 14:05:00');
});

test('what has a zone, or is no clock time, is left to the agent', () => {
  for (const typed of ['2h', '14:05 UTC', '2026-01-31T14:05:00+01:00', '2026-02-30 10:00', '25:00', undefined]) {
    assert.equal(inAgentsTerms(typed, NOW), typed);
  }
});
