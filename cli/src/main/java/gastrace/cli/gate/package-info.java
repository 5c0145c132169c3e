/** Decides whether a run passes. */
@NullMarked
package gastrace.cli.gate;

import org.jspecify.annotations.NullMarked;
