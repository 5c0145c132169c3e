/** The engine's text log: line prefixes, known messages and the events that they stand for. */
@NullMarked
package gastrace.parsers.unreal;

import org.jspecify.annotations.NullMarked;
