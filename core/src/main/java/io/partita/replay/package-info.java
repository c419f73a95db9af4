/** What all steps of a model execution share: the payload, the run's files, and waiting for queries. */
@NullMarked
package io.partita.replay;

import org.jspecify.annotations.NullMarked;
