// The real launcher on a free loopback port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LAUNCHER = fileURLToPath(new URL('../../../../rdmawatch', import.meta.url));

/**
 * @param {string[]} args
 * @returns {Promise<{url: string, stop: () => Promise<void>}>} the address ends with a slash
 */
export async function startAgent(...args) {
  const state = mkdtempSync(join(tmpdir(), 'rdmawatch-page-'));
  const agent = spawn(LAUNCHER, [...args, '--state.dir', state, '--web.listen-address', '127.0.0.1:0'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(agent, 'exit');
  process.once('exit', () => agent.kill());
  let log = '';
  const url = await new Promise((resolve, reject) => {
    agent.stderr.on('data', (chunk) => {
      const listening = /listening on (http:[^"\s]+)["\s]/.exec((log += chunk));
      if (listening) resolve(`${listening[1]}/`);
    });
    ended.then(() => reject(new Error(`the agent ended:\n${log}`)));
  });
  const stop = async () => {
    agent.kill();
    await ended;
    rmSync(state, { recursive: true, force: true });
  };
  return { url, stop };
}
