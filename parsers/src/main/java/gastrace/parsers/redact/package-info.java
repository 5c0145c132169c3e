/** The made-up names that stand in for a game's own in a redacted extract. */
@NullMarked
package gastrace.parsers.redact;

import org.jspecify.annotations.NullMarked;
