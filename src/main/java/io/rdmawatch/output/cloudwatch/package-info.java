/** EFA counters and the verdict as Container Insights records, and their way to CloudWatch. */
@NullMarked
package io.rdmawatch.output.cloudwatch;

import org.jspecify.annotations.NullMarked;
