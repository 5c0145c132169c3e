/** The interactive shell, on JLine. */
@NullMarked
package gastrace.cli.repl;

import org.jspecify.annotations.NullMarked;
