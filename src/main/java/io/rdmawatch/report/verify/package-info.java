/** Checks a fabric's cabling against a plan, or against its own majority. */
@NullMarked
package io.rdmawatch.report.verify;

import org.jspecify.annotations.NullMarked;
