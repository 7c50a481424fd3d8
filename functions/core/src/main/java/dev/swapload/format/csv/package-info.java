/** CSV and TSV as BigQuery writes them, plain or gzipped. */
@NullMarked
package dev.swapload.format.csv;

import org.jspecify.annotations.NullMarked;
