import { once } from 'node:events';
import { createServer, request } from 'node:http';

/**
 * A reverse proxy that serves an agent under a prefix, and nothing outside it.
 * @param {string} prefix with a slash at each end
 * @param {string} agentUrl
 */
export async function startProxy(prefix, agentUrl) {
  const server = createServer((incoming, answer) => {
    if (!incoming.url.startsWith(prefix)) return answer.writeHead(404).end();
    request(agentUrl + incoming.url.slice(prefix.length), { headers: incoming.headers }, (upstream) =>
      upstream.pipe(answer.writeHead(upstream.statusCode, upstream.headers)),
    )
      .on('error', () => (answer.headersSent ? answer.destroy() : answer.writeHead(502).end()))
      .end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    stop: () => server.close().closeAllConnections(),
  };
}
