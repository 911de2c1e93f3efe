/** Reads this host's adapters from sysfs, by what is on disk and never by a device's name. */
@NullMarked
package io.rdmawatch.source.host;

import org.jspecify.annotations.NullMarked;
