// A fat tree in ibsim, with the real opensm.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

const TREE = fileURLToPath(new URL('../../../../scripts/lib/fat-tree.awk', import.meta.url));

/**
 * @param {{leaves: number, spines: number, hosts: number}} size with so many hosts on each leaf
 * @param {(topology: string) => string} rename
 * @returns `place` is where a program sees the fabric, from its first host
 */
export async function startIbsim(size, rename) {
  const cwd = mkdtempSync(join(tmpdir(), 'rdmawatch-ibsim-'));
  const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
  const variables = Object.entries(size).flatMap(([name, value]) => ['-v', `${name}=${value}`]);
  writeFileSync(join(cwd, 'topology'), rename(output('awk', ...variables, '-f', TREE)));
  const socket = { IBSIM_SOCKNAME: basename(cwd).slice(-12) };
  const env = { ...socket, LD_PRELOAD: /.*libumad2sim\.so$/m.exec(output('dpkg', '--listfiles', 'libumad2sim0'))[0] };
  const started = [];
  const start = (more, stdio, program, ...args) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...more }, stdio: [stdio, stdio, 'ignore'] });
    process.once('exit', () => child.kill('SIGKILL'));
    started.push({ child, ended: once(child, 'exit') });
    return child;
  };

  const simulator = start(socket, 'pipe', 'stdbuf', '-oL', 'ibsim', '-s', 'topology');
  let said = '';
  simulator.stdout.on('data', (chunk) => (said += chunk));
  await until('ibsim is ready', () => said.includes('simulator ready'));
  const log = join(cwd, 'opensm.log');
  start({ ...env, OSM_CACHE_DIR: '.', OSM_TMP_DIR: '.' }, 'ignore', 'opensm', '--sweep', '1', '-d2', '--log_file', log);
  await until('the subnet is up', () => existsSync(log) && readFileSync(log, 'utf8').includes('SUBNET UP'));

  return {
    place: { cwd, env },
    /** Gives ibsim commands such as `Unlink "leaf1"[2]`. */
    tell: (...commands) => simulator.stdin.write(`${commands.join('\n')}\n`),
    async stop() {
      for (const { child } of started) child.kill('SIGKILL');
      await Promise.all(started.map(({ ended }) => ended));
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
