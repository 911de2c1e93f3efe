/** The instance and its network interfaces, from the EC2 instance metadata service. */
@NullMarked
package io.rdmawatch.source.aws;

import org.jspecify.annotations.NullMarked;
