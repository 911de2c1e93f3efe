// The real launcher on a free loopback port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

const LAUNCHER = fileURLToPath(new URL('../../../../rdmawatch', import.meta.url));

/** No agent may reach a real metadata service, or use real credentials. */
const NO_AWS = {
  AWS_EC2_METADATA_SERVICE_ENDPOINT: 'http://127.0.0.1:9',
  AWS_ACCESS_KEY_ID: 'made-up',
  AWS_SECRET_ACCESS_KEY: 'made-up',
};

/** @param {string[]} args */
export function startAgent(...args) {
  return startAgentIn({}, ...args);
}

/**
 * @param {{cwd?: string, env?: Record<string, string>}} place
 * @param {string[]} args
 * @returns its address ends with a slash
 */
export async function startAgentIn({ cwd, env }, ...args) {
  const state = mkdtempSync(join(tmpdir(), 'rdmawatch-page-'));
  const agent = spawn(LAUNCHER, [...args, '--state.dir', state, '--web.listen-address', '127.0.0.1:0'], {
    cwd,
    // It lives for seconds, in which the optimising compiler would only take the browser's CPU.
    env: { ...process.env, RDMAWATCH_JAVA_OPTS: '-XX:TieredStopAtLevel=1', ...NO_AWS, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(agent, 'exit');
  process.once('exit', () => agent.kill('SIGKILL'));
  let log = '';
  const url = await new Promise((resolve, reject) => {
    agent.stderr.on('data', (chunk) => {
      const listening = /listening on (http:[^"\s]+)["\s]/.exec((log += chunk));
      if (listening) resolve(`${listening[1]}/`);
    });
    ended.then(() => reject(new Error(`the agent ended:\n${log}`)));
  });
  const stop = async () => {
    // It may be frozen, or inside ibsim's shim, and ignore anything else.
    agent.kill('SIGKILL');
    await ended;
    rmSync(state, { recursive: true, force: true });
  };
  /** Asks a path under api/v1 until its response meets a condition, and gives that. */
  const get = (path, condition = () => true) =>
    until(`${path} meets ${condition}`, async () => {
      const response = await fetch(`${url}api/v1/${path}`);
      const json = await response.json();
      return response.ok && condition(json) && json;
    });
  return { url, stop, get, signal: (name) => agent.kill(name) };
}
