/** Reads cabling plans: CSV files, Excel workbooks and ibdiagnet's topology files. */
@NullMarked
package io.rdmawatch.source.plan;

import org.jspecify.annotations.NullMarked;
