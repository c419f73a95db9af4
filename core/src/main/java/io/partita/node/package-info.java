/** The steps that run a node itself. {@link io.partita.node.NodeRunner} decides what a command means for it. */
@NullMarked
package io.partita.node;

import org.jspecify.annotations.NullMarked;
