/** The fabric as {@code ibnetdiscover}, {@code perfquery} and {@code ibswinfo} report it. */
@NullMarked
package io.rdmawatch.source.fabric.commands;

import org.jspecify.annotations.NullMarked;
