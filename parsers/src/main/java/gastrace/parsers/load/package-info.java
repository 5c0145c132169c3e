/** Sorts each input into the processes that wrote it, and decodes them in batches. */
@NullMarked
package gastrace.parsers.load;

import org.jspecify.annotations.NullMarked;
