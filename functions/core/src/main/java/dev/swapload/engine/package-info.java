/** The seam to a database engine: a few small roles, each doing whole operations. */
@NullMarked
package dev.swapload.engine;

import org.jspecify.annotations.NullMarked;
