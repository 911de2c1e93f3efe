/** Results as JSON, streamed without data binding. */
@NullMarked
package io.rdmawatch.output.json;

import org.jspecify.annotations.NullMarked;
