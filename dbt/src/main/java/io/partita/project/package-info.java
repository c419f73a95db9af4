/** Reads a dbt project's files, profile and configs, and selects from its graph. */
@NullMarked
package io.partita.project;

import org.jspecify.annotations.NullMarked;
