/** Failures as data, in the form in which they cross Step Functions and reach the report. */
@NullMarked
package io.partita.problem;

import org.jspecify.annotations.NullMarked;
