/** What outlives a prediction key, and what goes wrong with the keys themselves. */
@NullMarked
package gastrace.parsers.model.key;

import org.jspecify.annotations.NullMarked;
