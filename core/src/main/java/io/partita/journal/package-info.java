/** What each table remembers of its runs, and the lock that lets one run at a time change it. */
@NullMarked
package io.partita.journal;

import org.jspecify.annotations.NullMarked;
