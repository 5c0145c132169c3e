/** Reads pipes and growing files while they are written. */
@NullMarked
package gastrace.cli.follow;

import org.jspecify.annotations.NullMarked;
