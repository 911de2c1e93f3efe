// The web UI shows times in the browser's zone, so those that are typed are in it too. To the agent they would be UTC.
import { dateTime } from './format.js';

const LOCAL = /^(?:(\d{4})[-/](\d\d)[-/](\d\d))?[ T]*(?:(\d\d?):(\d\d)(:\d\d)?)?$/;

/**
 * A date or a time of day as an instant. All else, such as `2h` or a time with a zone, is left to the agent.
 * @param {string | undefined} typed
 * @param {number} [now] a time of day is the latest before it
 */
export function inAgentsTerms(typed, now = Date.now()) {
  const [, year, month, day, hour, minute = '00', second = ':00'] = LOCAL.exec(typed ?? '') ?? [];
  if (!year && !hour) return typed;
  const date = year ? `${year}-${month}-${day}` : dateTime(now).slice(0, 10);
  const time = new Date(`${date}T${(hour ?? '').padStart(2, '0')}:${minute}${second}`);
  if (Number.isNaN(time.getTime()) || !dateTime(time.getTime()).startsWith(date)) return typed;
  if (!year && time.getTime() > now) time.setDate(time.getDate() - 1);
  return time.toISOString();
}

/** @param {string} text of an address */
export function inUsersTerms(text) {
  return text.endsWith('Z') && Date.parse(text) ? dateTime(text) : text;
}
