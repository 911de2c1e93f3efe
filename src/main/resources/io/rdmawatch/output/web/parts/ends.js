// How the devices and links of the fabric are named in every view.
/** @import { Device, Link } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { nameOf } from '../lib/links.js';

/** @param {Pick<Device, 'name' | 'short_name' | 'label'> & {guid?: string, port?: number}} end */
export function endName(end) {
  return el(
    'span.end',
    null,
    el('bdi', null, nameOf(end)),
    end.port ? [' ', el('span.port', null, `port\u00a0${end.port}${end.label ? `\u00a0(${end.label})` : ''}`)] : null,
  );
}

/** @param {Device & {port?: number}} end */
export function endAnchor(end) {
  return el('a.quiet', { href: hrefOf('device', end.guid) }, endName(end));
}

/** @param {Link} link */
export function linkName(link) {
  return [endName(link.a), el('span.between', null, ' ⟷ '), endName(link.b)];
}

/**
 * The view of a link, a device, a port of this host or the subnet, by its id.
 * @param {string} id
 */
export function hrefOfSubject(id) {
  if (id.includes('-0x')) return hrefOf('link', id);
  if (id.startsWith('0x')) return hrefOf('device', id.split('/')[0]);
  if (id.includes('/')) return hrefOf('port', id);
  return hrefOf(id === 'subnet' ? 'fabric' : 'host');
}
