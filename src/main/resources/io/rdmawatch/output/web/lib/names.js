// The names of a cluster's hosts and switches often differ in a few letters alone.

/** @type {(one: string, other: string) => string} */
function commonStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return one.slice(0, length);
}

/** @param {string} text */
const backwards = (text) => text.split('').reverse().join('');

/**
 * How many letters all the names share at their start and at their end. No number is split, and at the end no word.
 * @param {string[]} names
 */
export function sharedEnds(names) {
  /** @param {string[]} all */
  const shared = (all) => all.reduce(commonStart, all[0] ?? '');
  return {
    start: shared(names).replace(/\d+$/, '').length,
    end: shared(names.map(backwards)).replace(/[a-z\d]+$/i, '').length,
  };
}

/**
 * Gives each of some names without the words at the start of all, if they are longer than `room` letters.
 * @param {string[]} names
 * @param {number} room
 * @returns {(name: string) => string}
 */
export function shortening(names, room) {
  const words = /^.*[-_. /:]/.exec(names[0]?.slice(0, sharedEnds(names).start) ?? '')?.[0] ?? '';
  const worthIt = new Set(names).size > 1 && words.length > 3 && names.some((name) => name.length > room);
  return (name) => (worthIt && name.startsWith(words) && name !== words ? `…${name.slice(words.length)}` : name);
}
