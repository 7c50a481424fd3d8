/** Failures as users see them: a stable code and a message. */
@NullMarked
package dev.swapload.error;

import org.jspecify.annotations.NullMarked;
