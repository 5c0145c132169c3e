/** Pairs each predicted effect with what the server did, and says why the two differ. */
@NullMarked
package gastrace.parsers.model.effect;

import org.jspecify.annotations.NullMarked;
