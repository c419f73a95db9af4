/** What callers and deployments rely on: execution input, reports, and the list of functions. */
@NullMarked
package io.partita.api;

import org.jspecify.annotations.NullMarked;
