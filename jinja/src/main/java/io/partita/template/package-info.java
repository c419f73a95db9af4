/** Jinja with Python's semantics. It knows nothing of dbt, and a template reaches only what its globals offer. */
@NullMarked
package io.partita.template;

import org.jspecify.annotations.NullMarked;
