/** Files, pipes, archives, encodings, lines and limits. */
@NullMarked
package gastrace.parsers.input;

import org.jspecify.annotations.NullMarked;
