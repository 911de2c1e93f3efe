/**
 * Cables and their modules, whatever the network and however they were read. The records are also the JSON of {@code cables}.
 *
 * <p>A source plugs in by making its reading a {@link io.rdmawatch.model.cable.CableInventory.Provider}. For a host's own port, that
 * gives one {@link io.rdmawatch.model.cable.InstalledCable} with one {@link io.rdmawatch.model.cable.CableEnd}, or with a second that
 * has only a port if the switch's is known. {@link io.rdmawatch.model.cable.CableInventory#in} joins the providers of an observation,
 * and {@code /api/v1/cables} and {@code cables} show nothing but that.
 */
@NullMarked
package io.rdmawatch.model.cable;

import org.jspecify.annotations.NullMarked;
