/** The commands and their options. */
@NullMarked
package gastrace.cli.command;

import org.jspecify.annotations.NullMarked;
