/** Cuts a trace down to what one finding or time range needs, and writes it as a zip file. */
@NullMarked
package gastrace.cli.extract;

import org.jspecify.annotations.NullMarked;
