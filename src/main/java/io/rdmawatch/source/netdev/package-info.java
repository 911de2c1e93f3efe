/** Asks the kernel about network interfaces, through ethtool's ioctl and netlink, and lldpd about their neighbors. It can set nothing. */
@NullMarked
package io.rdmawatch.source.netdev;

import org.jspecify.annotations.NullMarked;
