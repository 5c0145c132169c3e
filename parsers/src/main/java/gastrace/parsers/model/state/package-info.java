/** Compares attributes, tags and modifiers between a client and the server. */
@NullMarked
package gastrace.parsers.model.state;

import org.jspecify.annotations.NullMarked;
