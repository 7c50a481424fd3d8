/** Avro container files, decoded from their blocks straight into sinks. */
@NullMarked
package dev.swapload.format.avro;

import org.jspecify.annotations.NullMarked;
