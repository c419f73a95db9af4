/** What every template has: filters, tests, functions, and the methods of Python's types. */
@NullMarked
package io.partita.template.builtin;

import org.jspecify.annotations.NullMarked;
