/** What a run is made of: its plan, its tasks, which execution has which, and their reports. */
@NullMarked
package io.partita.task;

import org.jspecify.annotations.NullMarked;
