/** Who a device belongs to: its network interface and instance on EC2, its pods and containers on Kubernetes. */
@NullMarked
package io.rdmawatch.model.owner;

import org.jspecify.annotations.NullMarked;
