/** @import { Parameters } from './address.js' */
/** @import { Status } from './types.js' */
import { useContext, useEffect, useState } from '../vendor/hooks.js';
import { createContext } from '../vendor/preact.js';
import { queryOf } from './address.js';

const PATIENCE_MS = 15_000;

/** A list that emptied at each key or click would flicker, and lose the focus. */
const GRACE_MS = 1000;

/** For what costs the agent more, or changes slowly. */
export const SLOWLY = { pace: 15_000 };

/** Milliseconds between two looks at the API. Looking never makes the agent read a device. */
export const Pace = createContext(2000);

/**
 * The latest result. Data is kept while the agent cannot be reached, and dropped when the agent refuses.
 * It is `outdated` for the moment in which it still answers an earlier question.
 * @template T
 * @typedef {{data?: T, problem?: string, code?: number, outdated?: boolean}} ApiResult
 */

/**
 * Relative, for a reverse proxy's prefix, and without the password that the page's own address may hold.
 * @param {string} path under api/v1
 * @param {Parameters} parameters
 */
export function urlOf(path, parameters) {
  return new URL(`api/v1/${path}${queryOf(parameters)}`, location.origin + location.pathname).href;
}

/**
 * @param {string} url
 * @param {{method?: string, body?: string, signal?: AbortSignal}} request
 * @returns {Promise<ApiResult<unknown>>} without a code if it was not the agent that responded
 */
async function ask(url, { signal, ...request }) {
  let response;
  try {
    response = await fetch(url, {
      ...request,
      headers: request.body ? { 'Content-Type': 'application/json' } : {},
      signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]),
    });
    const body = await response.json();
    if (response.ok) return { data: body };
    if (body.code === response.status && body.code !== 429) return { problem: body.message, code: body.code };
    return { problem: body.message ?? `status ${response.status}` };
  } catch {
    return { problem: response && !response.ok ? `a proxy responded with status ${response.status}` : 'no connection' };
  }
}

/**
 * A request that changes something. The agent decides who may make it.
 * @param {'POST' | 'DELETE'} method
 * @param {string} path
 * @param {Parameters} parameters
 * @param {object} [body]
 */
export function change(method, path, parameters, body) {
  return ask(urlOf(path, parameters), { method, body: JSON.stringify(body) });
}

/**
 * Asks now, and again and again while the page is visible.
 * @template T
 * @param {string | undefined | false} path under api/v1; nothing is asked without one
 * @param {Parameters} [parameters]
 * @param {{pace?: number, question?: object, round?: number}} [options] A question is posted, and only until the agent
 *   has answered it. Another round asks again at once.
 * @returns {ApiResult<T>}
 */
export function useApi(path, parameters = {}, { pace: ownPace, question, round } = {}) {
  const pace = useContext(Pace);
  const url = path && urlOf(path, parameters);
  const body = JSON.stringify(question);
  const key = `${url} ${body}`;
  const [result, setResult] = useState(/** @type {ApiResult<unknown> & {key?: string}} */ ({}));
  useEffect(() => {
    if (!url) return;
    const stop = new AbortController();
    const grace = setTimeout(() => setResult((last) => (last.key === key ? last : { key })), GRACE_MS);
    let timer = 0;
    const look = async () => {
      const next = await ask(url, { method: body ? 'POST' : 'GET', body, signal: stop.signal });
      if (stop.signal.aborted) return;
      const answered = next.data || next.code;
      setResult((last) => ({ key, data: !answered && last.key === key ? last.data : undefined, ...next }));
      if (!body || !answered) timer = setTimeout(lookIfVisible, next.data && ownPace ? ownPace : pace);
    };
    const lookIfVisible = () => {
      if (!document.hidden) return look();
      document.addEventListener('visibilitychange', look, { once: true, signal: stop.signal });
    };
    look();
    return () => {
      stop.abort();
      clearTimeout(timer);
      clearTimeout(grace);
    };
  }, [key, pace, round]);
  if (!url) return {};
  return /** @type {ApiResult<T>} */ (result.key === key ? result : { data: result.data, outdated: true });
}

/**
 * Whether the agent was started with a source, such as `cables`.
 * @param {Status} status
 * @param {string} name
 */
export function hasSource(status, name) {
  return status.sources.some((source) => source.name === name);
}
