/** The sample data, the database and the application of {@code swapload demo}. */
@NullMarked
package dev.swapload.cli.demo;

import org.jspecify.annotations.NullMarked;
