/** The ports on AWS. They hide paging, batch limits and per-item errors. */
@NullMarked
package io.partita.aws;

import org.jspecify.annotations.NullMarked;
