/** The command table that the REPL, piped scripts, queries and help share. */
@NullMarked
package gastrace.cli.query;

import org.jspecify.annotations.NullMarked;
